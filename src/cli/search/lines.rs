//! What the output lines of all searches share. `merge` and checkpoints read the lines back.

use analysis::Code;
use anyhow::{Context, anyhow, ensure};
use scene::{Options, Scene};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::run::RunInfo;
use crate::cli::output;

/// No object that a census can confirm is near this size.
const MAX_PATTERN_BYTES: usize = 1_000_000;

pub trait Line: Clone + Send + Serialize + DeserializeOwned {
    /// Validates a line that was read from a file. Parts of a line are printed as shell commands, so they must be safe.
    fn validated(self) -> anyhow::Result<Self>;

    /// Makes the objects in lines from a file canonical, so that rotated copies are merged.
    fn make_canonical(_lines: &mut [Self]) -> anyhow::Result<()> {
        Ok(())
    }

    /// Merges the lines about the same thing, and sorts the lines.
    /// The result is the same however they were split or ordered.
    fn consolidate(lines: &mut Vec<Self>, run: &RunInfo);

    fn text(&self) -> String;
}

#[derive(Serialize)]
struct Printed<'a, L> {
    #[serde(flatten)]
    line: L,
    run: &'a RunInfo,
}

/// The only line of a shard that found nothing. The line distinguishes such a shard from one that failed.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EmptyShard {
    pub run: RunInfo,
}

pub fn print<L: Line>(mut lines: Vec<L>, run: &RunInfo, json: bool) -> anyhow::Result<()> {
    if lines.is_empty() {
        output::notices(&["Nothing was found.".to_owned()]);
    }
    L::consolidate(&mut lines, run);
    let run = &RunInfo {
        lines: lines.len(),
        ..run.clone()
    };
    for line in lines {
        output::result(&match json {
            true => serde_json::to_string(&Printed { line, run })?,
            false => line.text(),
        })?;
    }
    Ok(())
}

/// Says in plain words why text could not be deserialized. The caller names the file and the line.
pub fn json_error(error: serde_json::Error) -> anyhow::Error {
    if error.is_eof() {
        return anyhow!("it is cut off");
    } else if !error.is_data() {
        return anyhow!("it is not JSON");
    }
    // Serde tells its kinds of bad data apart only by their text.
    let text = error.to_string();
    let position = format!(" at line {} column {}", error.line(), error.column());
    let problem = text.strip_suffix(&position).unwrap_or(&text);
    let after = |start| {
        Some(
            problem
                .strip_prefix(start)?
                .split(", expected")
                .next()?
                .replace('`', "\""),
        )
    };
    if let Some(field) = after("missing field ") {
        anyhow!("it has no field {field}")
    } else if let Some(field) = after("unknown field ") {
        anyhow!("it has a field {field}, which does not belong there")
    } else if let Some(value) = after("unknown variant ") {
        anyhow!("{value} is not a value that Lifecube knows")
    } else if problem.starts_with("invalid ") {
        anyhow!("it has a value of the wrong kind or size")
    } else {
        anyhow!("{problem}")
    }
}

/// Parses a line's pattern, and checks that its cells are safe to print in a shell command.
pub fn read_pattern(text: &str) -> anyhow::Result<Scene> {
    let is_plain = |c: char| c.is_ascii_alphanumeric() || " \n#=,-_./$!+*@".contains(c);
    let cells = without_table(text);
    let is_whole = cells.len() <= MAX_PATTERN_BYTES
        && cells.find('!') == cells.trim_end().len().checked_sub(1);
    ensure!(
        is_whole && cells.chars().all(is_plain),
        "its pattern is not plain RLE"
    );
    let story = formats::read(text.as_bytes(), "", &Options::default());
    Ok(story.context("its pattern cannot be read")?.record.scene)
}

/// An RLE file without the rule table that may follow its cells.
fn without_table(pattern: &str) -> &str {
    pattern.split("\n@RULE ").next().unwrap_or(pattern)
}

/// The cells of an RLE file, without its header and on one line.
pub fn runs_of(pattern: &str) -> String {
    let rows = without_table(pattern).lines();
    rows.skip_while(|row| !row.starts_with('x'))
        .skip(1)
        .collect()
}

pub fn check_code(code: &str) -> anyhow::Result<()> {
    Code::parse(code).context("its code cannot be read")?;
    Ok(())
}

/// Quotes text for a shell if needed. A rule may have a `*` in its spelling, or anything in its table's name.
pub fn shell_word(text: &str) -> String {
    if text
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "/,.:+-_".contains(c))
    {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
