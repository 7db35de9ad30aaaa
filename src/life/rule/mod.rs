//! Rules: what a cell becomes, given the cells around it.

mod cyclic;
mod error;
mod family;
mod inversion;
mod names;
mod neighbourhood;
mod non_totalistic;
mod range;
mod reading;
mod scanner;
mod sending;
mod stand_ins;
mod table;
#[cfg(test)]
mod tests;
mod totalistic;
mod unsupported;
mod words;

pub(crate) use cyclic::Cyclic;
pub use error::RuleError;
pub(crate) use family::Family;
pub use family::Rule;
pub(crate) use names::PRESET_FILES;
pub use neighbourhood::Neighbourhood;
pub(crate) use non_totalistic::{
    Arrangement, CENTRE, NonTotalistic, Square, offset_of_bit, square_of,
};
pub(crate) use range::{RangeRule, Spans, Stencil};
pub(crate) use reading::without_history;
pub(crate) use table::{Around, Sources, Table, TableError};
pub(crate) use totalistic::Totalistic;
