//! Why a world cannot be described.

use crate::life::{PatternError, RuleError};

/// Why flags, a preset or a file do not describe a world.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SceneError {
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error("{0}")]
    Invalid(String),
}
