//! The error of every reader and writer.

use std::fmt::Display;

use life::{PatternError, UniverseError};
use scene::SceneError;

/// An error from reading bytes as a world, or from writing a world.
#[derive(Debug, thiserror::Error)]
pub enum FormatError {
    /// A fault in a file, or a world that a format cannot hold. `needs` is the option that would help, if any.
    #[error("{problem}")]
    Refused {
        problem: String,
        needs: Option<NeededOption>,
    },
    #[error("line {line}: {cause}")]
    AtLine { line: usize, cause: Box<Self> },
    /// An error in one file of a zip archive. `entry` is that file's name in quotes.
    #[error("in {entry}, {cause}")]
    InArchive { entry: String, cause: Box<Self> },
    #[error(
        "{what} is version {version}, and this Lifecube reads up to version {newest}: it needs a newer Lifecube"
    )]
    Newer {
        what: &'static str,
        version: u32,
        newest: u32,
    },
    /// A pattern whose rule is a table that was not found. `places` describes where it was looked for.
    #[error("line {line}: {}", needs_table(file, places))]
    MissingTable {
        line: usize,
        file: String,
        places: Vec<String>,
    },
    #[error(transparent)]
    Scene(#[from] SceneError),
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error(transparent)]
    World(#[from] UniverseError),
    #[error(transparent)]
    Io(#[from] std::io::Error),
}

/// An option without which a file cannot be read. Messages name no flags, so the command line adds its own from this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NeededOption {
    /// The rule that the cells are for.
    Rule,
    /// The choice to read a table as a matrix, and a rule that has the matrix's states.
    Matrix,
}

impl FormatError {
    pub(crate) fn new(problem: impl Display) -> Self {
        Self::Refused {
            problem: problem.to_string(),
            needs: None,
        }
    }

    pub(crate) fn needing(option: NeededOption, problem: impl Display) -> Self {
        Self::Refused {
            problem: problem.to_string(),
            needs: Some(option),
        }
    }

    pub(crate) fn at_line(self, line: usize) -> Self {
        Self::AtLine {
            line,
            cause: Box::new(self),
        }
    }

    /// Returns the option that would let the file be read, if one is known.
    pub fn needed_option(&self) -> Option<NeededOption> {
        match self {
            Self::Refused { needs, .. } => *needs,
            Self::AtLine { cause, .. } | Self::InArchive { cause, .. } => cause.needed_option(),
            _ => None,
        }
    }
}

fn needs_table(file: &str, places: &[String]) -> String {
    let file = &file[..file.floor_char_boundary(120)];
    let need = format!("this pattern needs the rule table {file:?}");
    match places {
        [] => need,
        _ => format!("{need}, which is not {}", places.join(", or ")),
    }
}
