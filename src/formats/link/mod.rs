//! Links: a world in a URL's fragment. `docs/links.md` describes the fields.

mod read;
mod write;

use flate2::Crc;
pub use read::read;
pub use write::{write, write_at, write_with_future};

use crate::scene::Look;

/// Every browser opens a fragment this long, and Windows can pass it as an argument.
pub(super) const MAX_LENGTH: usize = 30_000;

fn switches(look: &mut Look) -> [(&'static str, &mut bool); 7] {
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

/// A whole link. An address that was pasted with a fragment of its own loses that.
pub fn at_site(address: &str, fragment: &str) -> String {
    format!("{}#{fragment}", address.split('#').next().unwrap_or_default().trim())
}

pub fn is_link(text: &str) -> bool {
    let has_version = text.contains("#v=") || text.starts_with("v=");
    !text.contains(' ')
        && (has_version || text.starts_with("http://") || text.starts_with("https://"))
}

/// Taken after decoding, because programs that pass a link on differ in what they escape.
pub fn checksum(body: &str) -> String {
    let mut crc = Crc::new();
    crc.update(&percent_encoding::percent_decode_str(body).collect::<Vec<_>>());
    format!("{:08x}", crc.sum())
}
