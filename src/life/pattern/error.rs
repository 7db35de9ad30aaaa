//! The limits of a pattern.

/// A fuzzer needs every input to be quick.
const IS_FUZZING: bool = cfg!(feature = "fuzzing");

/// As much as a world takes by default. Packed cells take about the same room, or less.
pub(super) const MAX_BYTES: u64 = 2_000_000_000;

/// Long runs pack into nothing, and still take time to go through.
pub(super) const MAX_STRIPS: u64 = if IS_FUZZING { 1 << 12 } else { 1 << 32 };

/// About 940 MB.
pub(super) const MAX_UNSORTED_ROWS: u64 = if IS_FUZZING { 1 << 12 } else { 1 << 24 };

/// Why cells do not make a pattern.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternError {
    /// It would take too much memory.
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
