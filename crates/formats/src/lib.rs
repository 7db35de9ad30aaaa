//! Reads and writes worlds as files: other programs' `patterns`, Lifecube's `native` formats, and 3D `models`.
//! Text with no signature, such as a typed picture or a table, is left to `untitled`.
//!
//! The crate works on bytes, and never touches the disk or a window. It may use `life`, `scene` and `analysis`.
//!
//! To add a format, give it a file, and a row in a table of `readers.rs` or `writers.rs`.

mod archive;
mod error;
mod export;
mod frames;
mod models;
mod native;
mod patterns;
mod readers;
#[cfg(test)]
mod tests;
mod text;
mod text_head;
mod untitled;
mod writers;

pub use error::{FormatError, NeededOption};
pub use export::{Export, ModelCells, ModelOptions, PrintOptions};
pub use frames::{AnimationFile, numbered_path};
pub use models::usd::{Spool, UsdAnimation};
pub use models::{BALLS_APART_NOTICE, EDGE_CONTACT_NOTICE, VOIDS_NOTICE};
pub use native::{AutosaveFile, ObjectLine, Settings, SoupField, link, picture_file};
pub use patterns::object_code::is_code;
pub use readers::{read, read_table};
pub use text::{SAVED_WORLD_MARK, decode as decode_text, max_bytes, too_large};
pub use writers::{Format, pattern_text};
