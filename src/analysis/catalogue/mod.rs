//! The built-in 3D spaceships and oscillators.

mod choosing;
mod entry;

pub use choosing::choose;
pub use entry::{Entry, entries, find};
