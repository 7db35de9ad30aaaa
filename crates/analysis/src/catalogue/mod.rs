//! The built-in 3D spaceships and oscillators.

pub(crate) mod entry;
pub(crate) mod selection;

pub use entry::{Entry, code_with_rule, entries, find, usual_rule};
pub use selection::choose;
