//! What patterns and rules do: identifying one pattern, a census of soups, and a search for lively rules.

pub mod census;
mod dice;
mod identify;
mod lasting;
pub mod liveliness;
mod meeting;
mod object;
pub mod rule_search;
mod seed;
mod settling;
mod statistics;
mod symmetry;
#[cfg(test)]
mod tests;

pub use identify::{Identifier, Identity, Kind};
pub use lasting::lasting_seed;
