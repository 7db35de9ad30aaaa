//! Rules that count over a wide neighbourhood: Larger than Life, and higher-range outer-totalistic (HROT) rules.

mod custom;
mod parse;
mod rule;
mod spans;
mod stencil;

pub use rule::RangeRule;
pub use spans::CountRanges;
pub use stencil::Stencil;
