//! How a world starts and what has happened to it. Presets, flags, files and links all become a [`Story`].

mod annotation;
mod background;
mod class;
mod colour;
mod cut;
mod draft;
mod error;
mod generations;
mod grid_suffix;
mod look;
mod options;
mod overruling;
mod palette;
mod playhead;
mod preset;
mod preset_file;
mod record;
mod shelves;
mod show;
mod start;
mod state_colours;
mod story;
mod style;
mod sun;
mod table_kind;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod view;

pub use annotation::Annotation;
pub use background::Background;
pub use class::Class;
pub use colour::{Colour, Hex, linear, mixed, srgb};
pub use cut::{Cut, StateFilter};
pub use draft::{Draft, Placement, default_side};
pub use error::{SceneError, table_not_found};
pub use generations::parse_generations;
pub use grid_suffix::{format_grid, format_rule, parse_grid, parse_rule};
pub use look::{Colouring, Look};
pub use options::{Options, Size};
pub use palette::{Palette, fade_fraction};
pub use playhead::Playhead;
pub use preset::Preset;
pub use preset_file::PresetFile;
pub use record::{Change, DatedChange, Edit, Record};
pub use shelves::{RuleSearchPath, RuleSource, file_name as table_file_name};
pub use show::Presentation;
pub use start::{Scene, Start};
pub use state_colours::state_colour;
pub use story::{Checkpoint, Story};
pub use style::NamedLook;
pub use style::Style;
pub use sun::Sun;
pub use table_kind::{TableAmbiguity, TableKind};
pub use view::{Pose, View};
