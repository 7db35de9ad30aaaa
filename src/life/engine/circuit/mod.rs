//! A rule as logic on vectors of cells, however an engine lays those out.
//!
//! Everything generic over `S: Simd` is `#[inline(always)]`: only code inlined into `dispatch!`
//! is compiled for the chosen instruction set.

pub(super) mod bits;
pub(super) mod decide;
mod diagram;
pub(super) mod features;
pub(super) mod formula;
pub(super) mod gates;
pub(super) mod program;
pub(super) mod sums;
