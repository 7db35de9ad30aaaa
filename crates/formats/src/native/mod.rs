//! Lifecube's own formats. Whatever a release has stored in one must open in every later release.

mod autosave;
mod census_line;
pub mod link;
mod packed_text;
pub mod picture_file;
pub mod preset_file;
mod ron_text;
pub mod saved_world;
mod settings;
mod stored_cells;
mod stored_scene;
mod version;

pub use autosave::AutosaveFile;
pub use census_line::{ObjectLine, SoupField};
pub use settings::Settings;
