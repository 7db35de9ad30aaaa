//! What reading and writing a link must agree on.

use flate2::Crc;

use crate::scene::Look;

/// Every browser opens a fragment this long, and Windows can pass it as an argument.
pub const MAX_LENGTH: usize = 30_000;

pub(super) fn switches(look: &mut Look) -> [(&'static str, &mut bool); 7] {
    [
        ("flat", &mut look.flat_shading),
        ("quality", &mut look.high_quality),
        ("nobox", &mut look.hides_walls),
        ("nofade", &mut look.hides_fading),
        ("orbit", &mut look.auto_orbit),
        ("tower", &mut look.tower),
        ("follow", &mut look.follow),
    ]
}

/// Taken after decoding, because programs that pass a link on differ in what they escape.
pub fn checksum(body: &str) -> String {
    let mut crc = Crc::new();
    crc.update(&percent_encoding::percent_decode_str(body).collect::<Vec<_>>());
    format!("{:08x}", crc.sum())
}
