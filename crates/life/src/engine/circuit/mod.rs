//! A rule as logic on vectors of cells, however an engine lays those out.
//!
//! Everything generic over `S: Simd` is `#[inline(always)]`: only code inlined into `dispatch!`
//! is compiled for the chosen instruction set.

pub mod bits;
pub mod decide;
mod diagram;
pub mod features;
pub mod formula;
pub mod gates;
pub mod program;
pub mod sums;
