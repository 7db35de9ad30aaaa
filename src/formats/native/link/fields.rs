//! What reading and writing a link must agree on.

use flate2::Crc;

/// Every browser opens a fragment this long, and Windows can pass it as an argument.
pub const MAX_LENGTH: usize = 30_000;

/// Where a rule stands, this is followed by a whole rule table, deflated.
pub const PACKED_TABLE: &str = "table.";

/// Taken after decoding, because programs that pass a link on differ in what they escape.
pub fn checksum(body: &str) -> String {
    let mut crc = Crc::new();
    crc.update(&percent_encoding::percent_decode_str(body).collect::<Vec<_>>());
    format!("{:08x}", crc.sum())
}
