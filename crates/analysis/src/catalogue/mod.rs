//! The built-in 3D spaceships and oscillators.

mod entry;
mod selection;
#[cfg(test)]
mod tests;

pub use entry::{Entry, code_with_rule, entries, find, usual_rule};
pub use selection::choose;
