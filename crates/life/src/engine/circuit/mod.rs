//! A rule as logic on vectors of cells, however an engine lays those out.
//!
//! Everything generic over `S: Simd` is `#[inline(always)]`: only code inlined into `dispatch!`
//! is compiled for the chosen instruction set.

pub mod adders;
pub mod bits;
mod diagram;
pub mod features;
pub mod formula;
pub mod gates;
pub mod multiplexer;
pub mod program;
