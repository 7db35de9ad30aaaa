//! Rules that count over a wide neighbourhood: Larger than Life, and higher-range outer-totalistic (HROT) rules.

mod count_ranges;
mod custom;
mod interner;
mod parse;
mod rule;
mod stencil;

pub use count_ranges::CountRanges;
#[cfg(test)]
pub(crate) use interner::INTERNED_COUNT;
pub use rule::RangeRule;
pub use stencil::Stencil;
