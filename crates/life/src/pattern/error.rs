//! A pattern's size limits, and the error for exceeding them.

#![warn(missing_docs)]

/// The limits are far lower when fuzzing, where every input must be quick.
const IS_FUZZING: bool = cfg!(feature = "fuzzing");

/// The most packed bytes: a world's default memory limit. Packed cells take about as much room as a world's, or less.
pub(super) const MAX_BYTES: u64 = 2_000_000_000;

/// The most strips. Long runs take almost no memory, but still take time to iterate.
pub(super) const MAX_STRIPS: u64 = if IS_FUZZING { 1 << 12 } else { 1 << 32 };

/// The most rows that are buffered for sorting, which take about 940 MB.
pub(super) const MAX_UNSORTED_ROWS: u64 = if IS_FUZZING { 1 << 12 } else { 1 << 24 };

/// Why cells do not make a pattern.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// The pattern would take too much memory.
    #[error(
        "the pattern is too large: the limit is {} billion cells in {} MB, or {MAX_UNSORTED_ROWS} \
         rows of up to 32 cells if they are not in reading order",
        MAX_STRIPS * 64 / 1_000_000_000,
        MAX_BYTES / 1_000_000
    )]
    TooLarge,
    /// A coordinate is out of range.
    #[error("a cell is too far from the origin: coordinates run from -10^18 to 10^18")]
    TooFar,
}
