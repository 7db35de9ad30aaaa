//! Rules: what a cell becomes, given the cells around it.

mod cyclic;
mod emulated_rules;
mod error;
mod family;
pub(crate) mod names;
mod neighbourhood;
mod non_totalistic;
mod parse;
mod point_group;
mod range;
mod scanner;
mod table;
mod totalistic;
mod wire;

pub use cyclic::Cyclic;
pub use error::RuleError;
pub use family::{Family, Rule};
pub use names::PRESET_FILES;
pub use neighbourhood::Neighbourhood;
pub use non_totalistic::{Arrangement, CENTRE, NonTotalistic, Square, offset_of_bit, square_of};
pub use parse::without_history;
#[cfg(test)]
pub(crate) use range::INTERNED_COUNT;
pub use range::{CountRanges, RangeRule, Stencil};
pub use table::{Table, TableError};
pub use totalistic::Totalistic;
pub use wire::KnownTables;
