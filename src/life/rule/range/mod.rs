//! Rules that count over a wide neighbourhood: Larger than Life, and higher-range outer-totalistic (HROT) rules.

mod custom;
mod parse;
mod rule;
mod spans;
mod stencil;

pub(crate) use rule::RangeRule;
pub(crate) use spans::Spans;
pub(crate) use stencil::Stencil;
