//! Turns Rust errors into Python exceptions.

use std::error::Error;
use std::io;

use formats::FormatError;
use life::{PatternError, UniverseError};
use pyo3::PyErr;
use pyo3::exceptions::PyValueError;
use scene::SceneError;

/// A `MemoryError` for what exceeds a limit, an `OSError` for a file that fails, and a `ValueError` for the rest.
pub fn exception(error: impl Into<anyhow::Error>) -> PyErr {
    let error = error.into();
    let mut message = format!("{error:#}");
    if let Some(SceneError::NoSuchPreset { similar, .. }) = error.downcast_ref()
        && similar.is_empty()
    {
        message += ": lifecube.presets() lists them";
    }
    match error.chain().find_map(io_kind) {
        // PyO3 picks the exception by the kind, and raises `MemoryError` for `OutOfMemory`.
        Some(kind) => io::Error::new(kind, message).into(),
        None => PyValueError::new_err(message),
    }
}

/// The kind of an I/O error, or `OutOfMemory` for cells that exceed a limit. `None` for any other error.
fn io_kind(error: &(dyn Error + 'static)) -> Option<io::ErrorKind> {
    // The error inside a transparent variant is not in the chain of sources.
    match error.downcast_ref() {
        Some(FormatError::World(error)) => return io_kind(error),
        Some(FormatError::Pattern(error)) => return io_kind(error),
        _ => {}
    }
    if let Some(error) = io_error(error) {
        return Some(error.kind());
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
    is_too_large.then_some(io::ErrorKind::OutOfMemory)
}

/// `error` as an I/O error, if it is one or a reader or writer has wrapped one.
pub fn io_error<'a>(error: &'a (dyn Error + 'static)) -> Option<&'a io::Error> {
    match error.downcast_ref() {
        Some(FormatError::Io(error)) => Some(error),
        _ => error.downcast_ref(),
    }
}
