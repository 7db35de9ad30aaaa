//! How a world starts, how it looks, and what was done to it. Presets, options, files and links all become a [`Story`].
//!
//! The crate uses only `life`, and does no I/O. Its messages reach the window and Python, so they name no flags.

mod error;
mod look;
mod preset;
mod replay;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod world;

pub use error::SceneError;
pub use look::{
    Background, CellColours, Colour, Colouring, Cut, Hex, Look, NamedLook, Palette, Pose, Shape,
    StateFilter, Style, Sun, View, fade_fraction, linear, mixed, srgb, stage, state_colour,
};
pub use preset::{Class, Presentation, Preset, PresetFile};
pub use replay::{
    AgeCounter, Change, DatedChange, Edit, GenerationsError, Playhead, Record, parse_generations,
};
pub use world::{
    Annotation, Checkpoint, Draft, FONT, Input, MAX_VOXELS, Mask, OptionError, Options, Output,
    Placement, Ports, RuleSearchPath, RuleSource, Scene, Size, SourceError, Start, Story,
    TableAmbiguity, TableKind, WorldOption, deepened, default_side, format_grid, format_rule,
    parse_grid, parse_rule, table_file_name,
};
