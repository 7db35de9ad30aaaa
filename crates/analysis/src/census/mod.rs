//! TODO: say what this folder holds.

pub mod counter;
pub mod seed;
pub mod soup_runner;
