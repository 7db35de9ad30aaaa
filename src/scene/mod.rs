//! How a world starts and what has happened to it. Presets, flags, files and links all become a [`Story`].

mod annotation;
mod class;
mod colours;
mod draft;
mod error;
mod grid_suffix;
mod options;
mod preset;
mod preset_file;
mod record;
mod start;
mod story;
mod table_kind;
#[cfg(test)]
mod tests;
mod view;

pub use annotation::Annotation;
pub use class::Class;
pub use colours::{Background, Palette, linear, srgb};
pub use draft::{Draft, Placement, default_side};
pub use error::SceneError;
pub use grid_suffix::{parse_rule, spell_rule};
pub use options::{Options, Size};
pub use preset::Preset;
pub use preset_file::PresetFile;
pub use record::{Change, DatedChange, Edit, Record};
pub use start::{Scene, Start};
pub use story::Story;
pub use table_kind::{TableDoubt, TableKind};
pub use view::{Colouring, Cut, Look, Pose, View};
