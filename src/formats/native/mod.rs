//! Lifecube's own formats. Whatever a release has stored in one must open in every later release.

pub mod link;
mod packing;
pub mod picture_file;
pub(super) mod preset_file;
mod ron_text;
pub(super) mod saved_world;
mod settings;
mod stored_cells;
mod stored_scene;

pub use settings::Settings;
