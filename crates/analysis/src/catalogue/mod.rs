//! The built-in 3D spaceships and oscillators.

mod choosing;
mod entry;
#[cfg(test)]
mod tests;

pub use choosing::choose;
pub use entry::{Entry, code_with_rule, entries, find, usual_rule};
