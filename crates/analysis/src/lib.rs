//! What patterns and rules do: identifying one pattern, a census of soups, and a search for lively rules.

mod ash;
pub mod catalogue;
pub mod census;
mod code;
pub mod collisions;
mod dice;
mod emitters;
mod forms;
mod gathering;
mod groups;
mod hints;
mod identify;
mod identity;
mod incubator;
mod inventory;
mod lasting;
pub mod liveliness;
mod mechanism;
mod meeting;
mod names;
mod object;
mod point_group;
mod replay;
mod report;
mod rule_range;
pub mod rule_search;
mod seed;
mod settling;
pub mod ship_search;
mod speed;
mod statistics;
mod symmetry;
mod tester;
#[cfg(test)]
mod tests;
mod trial;

pub use code::{Code, CodeError};
pub use identify::Identifier;
pub use identity::{Identity, Kind};
pub use lasting::surviving_seed;
pub use names::name_of;
pub use report::Report;
pub use speed::Speed;
