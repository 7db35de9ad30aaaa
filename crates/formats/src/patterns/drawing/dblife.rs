//! Reads David Bell's dbLife (`.l`): plaintext in which a count may come before a mark.

use life::{ALIVE, Pattern, PatternBuilder};

use super::rows::Rows;
use crate::FormatError;
use crate::text::Line;

const LIVE_MARKS: [char; 3] = ['O', 'o', '*'];

pub(super) fn has_counts(rows: &Rows) -> bool {
    let has_count = |line: Line| {
        let mut pairs = line.text.as_bytes().windows(2);
        pairs.any(|pair| {
            matches!(
                pair,
                [b'2'..=b'9', b'.' | b'O'] | [b'1'..=b'9', b'0'..=b'9']
            )
        })
    };
    let has_live_mark = rows.rows().any(|line| line.text.contains(LIVE_MARKS));
    has_live_mark && rows.rows().any(|line| has_count(line) || is_command(line))
}

/// Whether a line is a dbLife command such as `5k100h@!`, which only moves that program's cursor.
fn is_command(line: Line) -> bool {
    line.text.ends_with("@!")
}

pub(super) fn read(rows: &Rows) -> Result<Pattern, FormatError> {
    let mut builder = PatternBuilder::default();
    for (y, line) in (0..).zip(rows.rows().filter(|&line| !is_command(line))) {
        let mut x = 0i64;
        for run in line.text.split_inclusive(|c: char| !c.is_ascii_digit()) {
            let (digits, state) = match run.char_indices().last() {
                Some((end, '.')) => (&run[..end], 0),
                Some((end, mark)) if LIVE_MARKS.contains(&mark) => (&run[..end], ALIVE),
                Some((0, mark)) if mark.is_whitespace() => continue,
                Some((_, mark)) if !mark.is_ascii_digit() => {
                    return Err(line.error(format_args!(
                        "{mark:?} is not a cell: dbLife has . and O, each after any count"
                    )));
                }
                _ => return Err(line.error("it ends in a count with no cell after it")),
            };
            let length = if digits.is_empty() {
                Ok(1)
            } else {
                digits.parse()
            };
            let length: u64 = length.map_err(|_| line.error("a count is too large"))?;
            builder
                .push_run([x, y, 0], length, state)
                .map_err(|error| line.error(error))?;
            x = x.saturating_add_unsigned(length);
        }
    }
    Ok(builder.finish())
}
