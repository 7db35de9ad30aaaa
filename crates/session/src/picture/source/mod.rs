//! TODO: say what this folder holds.

pub mod cells;
pub mod history;
pub mod surroundings;
pub mod tones;
