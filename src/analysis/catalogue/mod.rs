//! The built-in 3D spaceships and oscillators.

mod entry;

pub use entry::{Entry, entries, find};
