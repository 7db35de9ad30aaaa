//! How a world starts and what has happened to it. Presets, flags, files and links all become a [`Story`].

mod error;
mod look;
mod preset;
mod replay;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod world;

pub use error::{SceneError, table_not_found};
pub use look::{
    Background, Colour, Colouring, Cut, Hex, Look, NamedLook, Palette, Pose, StateFilter, Style,
    Sun, View, fade_fraction, linear, mixed, srgb, state_colour,
};
pub use preset::Preset;
pub use preset::class::Class;
pub use preset::file::PresetFile;
pub use preset::presentation::Presentation;
pub use replay::generations::parse_generations;
pub use replay::playhead::Playhead;
pub use replay::record::{Change, DatedChange, Edit, Record};
pub use world::annotation::Annotation;
pub use world::draft::{Draft, Placement, default_side};
pub use world::grid_suffix::{format_grid, format_rule, parse_grid, parse_rule};
pub use world::options::{Options, Size};
pub use world::scene::{Scene, Start};
pub use world::search_path::{RuleSearchPath, RuleSource, file_name as table_file_name};
pub use world::story::{Checkpoint, Story};
pub use world::table_kind::{TableAmbiguity, TableKind};
