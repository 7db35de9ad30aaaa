//! TODO: say what this folder holds.

mod ash;
mod detector;
pub mod emitters;
mod extractor;
mod guesses;
pub mod identifier;
mod inventory;
mod mechanism;
mod mechanism_proof;
pub mod report;
mod rerun;
