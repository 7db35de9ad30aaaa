//! What patterns and rules do: identifying one pattern, a census of soups, and a search for lively rules.

pub mod catalogue;
pub mod census;
mod identify;
mod object;
pub mod search;
#[cfg(test)]
mod tests;

pub use identify::identifier::Identifier;
pub use identify::report::Report;
pub use object::code::{Code, CodeError};
pub use object::identity::{Identity, Kind};
pub use object::names::name_of;
pub use object::speed::Speed;
pub use search::soup_survival::surviving_seed;
