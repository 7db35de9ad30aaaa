//! Turns Rust errors into Python exceptions.

use std::io;

use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyValueError};

use crate::scripting::{Cause, Refusal};

pub fn exception(refusal: impl Into<Refusal>) -> PyErr {
    let refusal = refusal.into();
    let message = format!("{refusal:#}");
    match Cause::of(&refusal) {
        Cause::Value => PyValueError::new_err(message),
        Cause::Memory => PyMemoryError::new_err(message),
        Cause::System(kind) => io::Error::new(kind, message).into(),
    }
}
