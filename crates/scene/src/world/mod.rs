//! TODO: say what this folder holds.

pub mod annotation;
pub mod draft;
pub mod grid_suffix;
pub mod options;
mod overrides;
pub mod scene;
pub mod search_path;
pub mod story;
pub mod table_kind;
