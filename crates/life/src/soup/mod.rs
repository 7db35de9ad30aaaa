//! TODO: say what this folder holds.

pub mod generator;
mod random_rows;
pub mod recipe;
