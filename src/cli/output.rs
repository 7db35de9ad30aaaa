//! Prints results to standard output, and notes and errors to standard error. A closed pipe never causes a panic.

use std::ffi::OsString;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::Context;
use formats::FormatError;
use scene::SceneError;

use super::hints::{error_with_hint, notice_with_hint};

/// An error for flags that are out of range or contradict each other. The program exits with code 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(String);

impl UsageError {
    pub fn new(problem: impl Into<String>) -> Self {
        Self(problem.into())
    }
}

pub fn result(text: &str) -> anyhow::Result<()> {
    match writeln!(io::stdout(), "{}", without_controls(text)) {
        // A closed pipe means that the reader has all it wants, as with `| head`.
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        other => other.context("cannot write to standard output"),
    }
}

pub fn cannot_write(path: &Path) -> String {
    format!("cannot write {path:?}")
}

pub fn notices(notices: &[String]) {
    for notice in notices {
        print_to_stderr(&format!("note: {}", notice_with_hint(notice)));
    }
}

/// Prints an error without ending the command.
pub fn error(error: &anyhow::Error) {
    print_to_stderr(&format!("error: {}", error_with_hint(error)));
}

/// Prints an error from clap. clap echoes a bad argument unchanged, so one with control characters is printed without
/// colours and with those characters replaced.
pub fn report_usage(error: &clap::Error) -> ExitCode {
    let has_control = |argument: OsString| argument.to_string_lossy().contains(char::is_control);
    if !error.use_stderr() || !std::env::args_os().any(has_control) {
        error.exit();
    }
    print_to_stderr(error.render().to_string().trim_end());
    ExitCode::from(2)
}

pub fn report(error: &anyhow::Error) -> ExitCode {
    self::error(error);
    if let (Some(SceneError::Rule(rule)), _) | (_, Some(FormatError::Scene(SceneError::Rule(rule)))) =
        (error.downcast_ref(), error.downcast_ref())
        && let Some(pointer) = rule.pointer()
    {
        print_to_stderr(&pointer);
    }
    ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
}

fn print_to_stderr(text: &str) {
    // If standard error is gone, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{}", without_controls(text));
}

/// Replaces control characters, so that text from a flag, a file or a link cannot control the terminal.
fn without_controls(text: &str) -> String {
    text.replace(|c: char| c.is_control() && c != '\n', "\u{fffd}")
}
