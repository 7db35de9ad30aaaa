//! TODO: say what this folder holds.

pub mod autosave;
pub mod files;
pub mod settings;
pub mod sharing;
