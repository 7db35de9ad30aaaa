//! Detects a file that is cut off, in the formats that have no end marker of their own.

use crate::FormatError;
use crate::text::lines;

/// The words that promise an [`END`] line. Lifecube writes them near the start of a macrocell file, and of the rule
/// table in an RLE file.
pub const END_PROMISE: &str = "ends with #END";

/// The end marker, which other programs take for a comment. No line end follows it, so that losing even one byte is
/// detected.
pub const END: &str = "#END";

/// Refuses a text that has [`END_PROMISE`] in its first two lines, and no [`END`].
pub fn check_end(text: &str) -> Result<(), FormatError> {
    let is_promised = (lines(text).filter(|line| !line.text.is_empty()).take(2))
        .any(|line| line.text.contains(END_PROMISE));
    if is_promised && !lines(text).any(|line| line.text.eq_ignore_ascii_case(END)) {
        return Err(FormatError::new(format!(
            "it is cut off, since its last line, {END}, is missing"
        )));
    }
    Ok(())
}

/// Returns the notice for a file that opens, but shows `sign` of being cut off.
pub fn notice(sign: &str) -> String {
    format!("The file may be cut off: {sign}.")
}

pub fn notice_if_empty(cells: u64) -> Option<String> {
    (cells == 0).then(|| notice("it has no cells"))
}
