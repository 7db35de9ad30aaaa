//! What patterns and rules do: identifying one pattern, a census of soups, searches, the catalogue of objects,
//! and circuits built from them.
//!
//! The crate uses `life` and `scene`. It reads no files and no clock: budgets are counted in `life::Work`, so every
//! machine gives the same answers.

mod batches;
pub mod catalogue;
pub mod census;
pub mod construct;
mod identify;
mod object;
pub mod preview;
pub mod search;
#[cfg(test)]
mod tests;

pub use batches::{BatchRunner, Items};
pub use identify::{Identifier, Report, TooLargeToIdentify};
pub use object::{Code, CodeError, Identity, Kind, Speed, name_of};
