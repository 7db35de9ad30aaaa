//! TODO: say what this folder holds.

pub mod reader;
pub mod writer;
