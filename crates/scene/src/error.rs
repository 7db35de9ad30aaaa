//! The errors of describing a world.

use life::{PatternError, RuleError, UniverseError};

/// Why options, a preset or a file do not describe a world.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SceneError {
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error(transparent)]
    World(#[from] UniverseError),
    #[error("{error}. {}", table_not_found(file, places))]
    MissingTable {
        error: RuleError,
        file: String,
        places: Vec<String>,
    },
    #[error("{0}")]
    Invalid(String),
}

pub fn table_not_found(file: &str, places: &[String]) -> String {
    let file = &file[..file.floor_char_boundary(120)];
    match places {
        [] => format!("If it is a rule table, it needs the file {file:?}"),
        _ => format!(
            "If it is a rule table, there is no {file:?} {}",
            places.join(", or ")
        ),
    }
}
