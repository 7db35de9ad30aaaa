//! The constants and the checksum that the reader and the writer of links share.

use flate2::Crc;

/// The longest fragment, in characters. Every browser opens one this long, and Windows can pass it as an argument.
pub const MAX_LENGTH: usize = 30_000;

/// The prefix of a rule field that holds a whole rule table, deflated.
pub const PACKED_TABLE: &str = "table.";

/// Returns the CRC-32 of a link's fields after percent-decoding, since programs that pass a link on differ in what they
/// escape.
pub fn checksum(body: &str) -> String {
    let mut crc = Crc::new();
    crc.update(&percent_encoding::percent_decode_str(body).collect::<Vec<_>>());
    format!("{:08x}", crc.sum())
}
