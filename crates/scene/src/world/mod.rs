//! How a world starts. A file or a preset gives a [`Draft`], which the user's [`Options`] complete into a [`Story`].

mod draft;
mod flat;
mod grid_suffix;
mod letters;
mod mask;
mod options;
mod overrides;
mod ports;
mod scene;
mod search_path;
mod story;
mod world_option;

pub use draft::{Draft, Placement, default_side};
pub use flat::deepened;
pub use grid_suffix::{GridError, format_grid, format_rule, parse_grid, parse_rule};
pub use letters::FONT;
pub(crate) use letters::letters;
pub use mask::Mask;
pub use options::Options;
pub use ports::{Input, Output, Ports};
pub use scene::{Scene, Start};
pub use search_path::{RuleSearchPath, RuleSource, SourceError, table_file_name};
pub use story::{Annotation, Checkpoint, Story, TableAmbiguity};
pub use world_option::{MAX_VOXELS, OptionError, Size, TableKind, WorldOption};
