//! Reads and writes worlds as files: other programs' `patterns`, Lifecube's `native` formats, and 3D `models`.
//!
//! To add a format, give it a file, and a row in the table of `readers.rs` or `writers.rs`.

mod bundle;
mod error;
mod export;
mod kept_world;
mod models;
mod native;
mod opening;
mod patterns;
mod reading;
#[cfg(test)]
mod tests;
mod text;
mod writing;

pub use error::FormatError;
pub use export::{Export, ModelCells, ModelOptions, PrintOptions};
pub use kept_world::AutosaveFile;
pub use native::{Settings, link, picture_file};
pub use patterns::object_code::is_code;
pub use reading::{read, read_table};
pub use text::{SAVED_WORLD_MARK, decode as decode_text, max_bytes, too_large};
pub use writing::{Format, pattern_text};
