//! How a world starts and what has happened to it. Presets, flags, files and links all become a [`Story`].

mod annotation;
mod background;
mod class;
mod colour;
mod cut;
mod draft;
mod error;
mod grid_suffix;
mod look;
mod options;
mod palette;
mod preset;
mod preset_file;
mod record;
mod show;
mod start;
mod story;
mod style;
mod sun;
mod table_kind;
#[cfg(test)]
mod tests;
mod view;

pub use annotation::Annotation;
pub use background::Background;
pub use class::Class;
pub use colour::{Colour, Hex, linear, srgb};
pub use cut::Cut;
pub use draft::{Draft, Placement, default_side};
pub use error::SceneError;
pub use grid_suffix::{parse_rule, spell_rule};
pub use look::{Colouring, Look};
pub use options::{Options, Size};
pub use palette::Palette;
pub use preset::Preset;
pub use preset_file::PresetFile;
pub use record::{Change, DatedChange, Edit, Record};
pub use show::Show;
pub use start::{Scene, Start};
pub use story::Story;
pub(crate) use style::NamedLook;
pub use style::Style;
pub use sun::Sun;
pub use table_kind::{TableDoubt, TableKind};
pub use view::{Pose, View};
