//! Errors, sorted as a script would catch them.

use std::error::Error;
use std::io;

use formats::FormatError;
use life::{PatternError, UniverseError};

/// Its `{:#}` form is the command line's message.
pub type Refusal = anyhow::Error;

/// The kind of a [`Refusal`].
pub enum Cause {
    /// What was asked for makes no sense.
    Value,
    /// It would not fit within the limits.
    Memory,
    /// A file cannot be read or written.
    System(io::ErrorKind),
}

impl Cause {
    /// From the first of its sources that says more than [`Self::Value`].
    pub fn of(refusal: &Refusal) -> Self {
        refusal.chain().find_map(cause_of).unwrap_or(Self::Value)
    }
}

fn cause_of(error: &(dyn Error + 'static)) -> Option<Cause> {
    // Transparent variants are not in the chain of sources.
    match error.downcast_ref() {
        Some(FormatError::Io(error)) => return cause_of(error),
        Some(FormatError::World(error)) => return cause_of(error),
        Some(FormatError::Pattern(error)) => return cause_of(error),
        _ => {}
    }
    if let Some(error) = error.downcast_ref::<io::Error>() {
        return Some(Cause::System(error.kind()));
    }
    let is_too_large = error.downcast_ref() == Some(&PatternError::TooLarge)
        || matches!(
            error.downcast_ref(),
            Some(
                UniverseError::TooLarge { .. }
                    | UniverseError::Outgrown { .. }
                    | UniverseError::TooManyToList { .. }
                    | UniverseError::Pattern(PatternError::TooLarge)
            )
        );
    is_too_large.then_some(Cause::Memory)
}
