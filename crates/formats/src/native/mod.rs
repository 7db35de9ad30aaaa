//! Lifecube's own formats. Whatever a release has stored in one must open in every later release.

pub mod autosave;
pub mod census_line;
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

pub use settings::Settings;
