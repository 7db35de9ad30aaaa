//! The error of every reader and writer.

use life::{PatternError, UniverseError};
use scene::{SceneError, table_not_found};

/// The first version of saved worlds, presets, settings and links.
pub const VERSION: u32 = 1;

/// The version of saved worlds and links that hold a tree, a rule table or twisted edges. Any other world is written in
/// version 1, so that older releases open it.
pub(crate) const SECOND_VERSION: u32 = 2;

/// The version of saved worlds whose cells are packed, or left to be replayed.
pub(crate) const THIRD_VERSION: u32 = 3;

/// An error from reading bytes as a world, or from writing a world.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    #[error("line {line}: {problem}")]
    AtLine { line: usize, problem: String },
    #[error(
        "{what} is version {version}, and this Lifecube reads up to version {newest}: it needs a newer Lifecube"
    )]
    Newer {
        what: &'static str,
        version: u32,
        newest: u32,
    },
    #[error(
        "line {line}: its rule is none that Lifecube knows. {}",
        table_not_found(file, places)
    )]
    MissingTable {
        line: usize,
        file: String,
        places: Vec<String>,
    },
    /// A problem with the file as a whole, at no particular line.
    #[error("{0}")]
    Whole(String),
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error(transparent)]
    World(#[from] UniverseError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl FormatError {
    pub(crate) fn check_version(what: &'static str, version: u32, newest: u32) -> Result<(), Self> {
        if (VERSION..=newest).contains(&version) {
            Ok(())
        } else {
            Err(Self::Newer {
                what,
                version,
                newest,
            })
        }
    }
}
