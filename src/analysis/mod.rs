//! What patterns and rules do: identifying one pattern, a census of soups, and a search for lively rules.

pub mod catalogue;
pub mod census;
mod code;
mod dice;
mod identify;
mod lasting;
pub mod liveliness;
mod meeting;
mod object;
mod rule_range;
pub mod rule_search;
mod seed;
mod settling;
mod speed;
mod statistics;
mod symmetry;
#[cfg(test)]
mod tests;

pub use code::Code;
pub use identify::{Identifier, Identity, Kind};
pub use lasting::lasting_seed;
pub use rule_range::RuleRange;
pub use speed::Speed;
