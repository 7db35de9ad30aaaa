//! Why a file is refused.

use crate::life::{PatternError, UniverseError};
use crate::scene::SceneError;

/// Of saved worlds, presets, settings and links.
pub(super) const VERSION: u32 = 1;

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
    World(#[from] UniverseError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

impl FormatError {
    pub(super) fn check_version(what: &'static str, version: u32) -> Result<(), Self> {
        if version == VERSION {
            Ok(())
        } else {
            Err(Self::Newer { what, version })
        }
    }
}
