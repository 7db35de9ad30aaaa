//! Bytes to worlds and back, one file a format.

mod cell_list;
mod kept_world;
mod life_1;
pub mod link;
mod macrocell;
mod model;
mod opening;
pub mod picture_file;
mod plaintext;
mod preset_file;
mod reading;
mod rle;
mod rle3;
mod rle_header;
mod ron_text;
mod runs;
mod saved_world;
mod settings;
mod stated_rule;
mod stored_scene;
#[cfg(test)]
mod tests;
mod text;
mod writing;

pub use kept_world::KeptWorld;
pub use reading::read;
pub use settings::Settings;
pub use text::{MAX_BYTES, too_large};
pub use writing::{Export, Format, ModelOptions, Printing, pattern_text};

use crate::life::PatternError;
use crate::scene::SceneError;

/// Of saved worlds, presets, settings and links.
const VERSION: u32 = 1;

/// Why bytes are not a world, or a world cannot be written.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("line {line}: {problem}")]
    AtLine { line: usize, problem: String },
    #[error(
        "{what} is version {version}, and this Lifecube reads version {VERSION}: it needs a newer Lifecube"
    )]
    Newer { what: &'static str, version: u32 },
    #[error("{0}")]
    Whole(String),
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl FormatError {
    fn check_version(what: &'static str, version: u32) -> Result<(), Self> {
        if version == VERSION { Ok(()) } else { Err(Self::Newer { what, version }) }
    }
}
