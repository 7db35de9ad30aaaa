//! Reads David Bell's dbLife (`.l`): plaintext in which a count may come before a mark.

use life::Dimensions;
use scene::{Draft, Placement};

use super::common::{Metadata, StatedRule};
use super::runs;
use crate::FormatError;
use crate::text::{Line, lines};
use crate::text_head::TextHead;

const LIVE_MARKS: [char; 3] = ['O', 'o', '*'];
const NO_CELL: &str = "it ends in a count with no cell after it";

/// Whether a line has a count of 2 or more just before a cell, as dbLife and RLE do.
pub fn has_count(line: &Line) -> bool {
    let mut runs = line.text.split_inclusive(|c: char| !c.is_ascii_digit());
    runs.any(|run| {
        let count = run.strip_suffix(['.', 'O', 'o', '*', 'B', 'b']);
        count.is_some_and(|count| !matches!(count, "" | "0" | "1"))
    })
}

pub fn has_counts(head: &TextHead) -> bool {
    let rows = || head.body.iter().filter(|line| !line.text.starts_with('!'));
    let has = |marks: &[char]| rows().any(|line| line.text.contains(marks));
    let is_row = |line: &Line| line.text.chars().all(|c| "0123456789.Oo*".contains(c));
    (head.starts_with("!") || (rows().all(is_row) && has(&['.'])))
        && has(&LIVE_MARKS)
        && rows().any(|line| has_count(line) || is_command(*line))
}

/// Whether a line is a dbLife command such as `5k100h@!`, which only moves that program's cursor.
fn is_command(line: Line) -> bool {
    line.text.ends_with("@!")
}

/// Reads the rows as RLE, which has the same counts, and `$` at the end of a row.
pub fn read(text: &str) -> Result<Draft, FormatError> {
    let mut metadata = Metadata::default();
    let mut runs = String::new();
    for line in lines(text.trim()) {
        match line.text.strip_prefix(['!', '#']) {
            Some(comment) => metadata.add_labelled(comment),
            None if is_command(line) => {}
            None if line.text.ends_with(char::is_numeric) => return Err(line.error(NO_CELL)),
            None => runs += &(line.text.replace(LIVE_MARKS, "o") + "$"),
        }
        runs.push('\n');
    }
    let rule = StatedRule::default();
    let body = runs::Reader::new(&rule, Dimensions::Two, [0; 3]).read(lines(&runs))?;
    Ok(metadata.apply_to(rule.draft(body.pattern, Placement::Free(None), Vec::new())))
}
