//! Results to standard output, and the rest to standard error. A closed pipe is never a panic.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use crate::formats::FormatError;
use crate::scene::SceneError;

/// Flags that are out of range, or contradict each other.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(String);

impl UsageError {
    pub fn new(problem: impl Into<String>) -> Self {
        Self(problem.into())
    }
}

pub fn result(text: &str) -> anyhow::Result<()> {
    match writeln!(io::stdout(), "{text}") {
        // The reader has all that it wants, as with `| head`.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => Ok(other?),
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {path:?}")
}

pub fn notices(notices: &[String]) {
    for notice in notices {
        tell(&format!("note: {notice}"));
    }
}

pub fn report(error: &anyhow::Error) -> ExitCode {
    tell(&format!("error: {error:#}"));
    if let (Some(SceneError::Rule(rule)), _) | (_, Some(FormatError::Scene(SceneError::Rule(rule)))) =
        (error.downcast_ref(), error.downcast_ref())
        && let Some(pointer) = rule.pointer()
    {
        tell(&pointer);
    }
    ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
}

fn tell(text: &str) {
    // If standard error is gone, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{text}");
}
