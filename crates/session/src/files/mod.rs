//! TODO: say what this folder holds.

pub mod autosave;
pub mod opener;
pub mod pasted_code;
pub mod saved_file;
