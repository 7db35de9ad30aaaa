//! Reads drawings whose rows are inside a frame, in check boxes, in a program's quotes or after line numbers.

use scene::{Draft, Options};

use super::detection::has_drawing;
use super::legend::is_usual_mark;
use super::reader;
use super::rows::{distinct, distinct_marks, is_prose, marks_of};
use crate::FormatError;
use crate::text::lines;
use crate::text_head::TextHead;

/// A function that returns the cells of a line, if the line has one kind of wrapping.
type Unwrap = fn(&str) -> Option<String>;

const WRAPPINGS: [Unwrap; 4] = [between_bars, in_check_boxes, in_quotes, after_number];

const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// The characters that may draw the top and the bottom of a frame, or number the columns.
const RULING: &str = "+-_01,";

pub fn has_wrapped_drawing(head: &TextHead) -> bool {
    wrapping_of(head).is_some()
}

pub fn read_wrapped(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let head = TextHead::of(text)?;
    let unwrap = wrapping_of(&head).ok_or_else(|| head.unrecognised())?;
    reader::read(&as_plaintext(text, unwrap)?, options)
}

fn wrapping_of(head: &TextHead) -> Option<Unwrap> {
    WRAPPINGS.into_iter().find(|&unwrap| {
        let rows: Vec<_> = lines(head.text)
            .filter_map(|line| unwrap(line.text))
            .collect();
        // Two good rows are enough, so that a drawing that is damaged further down is refused at the bad line.
        rows.get(..2).is_some_and(is_drawing) || is_drawing(&rows)
    })
}

fn is_drawing(rows: &[String]) -> bool {
    let rows = rows.join("\n");
    let is_wide = rows.lines().any(|row| row.trim().chars().count() > 1);
    rows.contains('\n')
        && is_wide
        && marks_of(&rows).all(is_usual_mark)
        && TextHead::of(&rows).is_ok_and(|rows| has_drawing(&rows))
}

/// Unwraps the rows into plaintext. The other lines become comments, so that every row keeps its line number.
fn as_plaintext(text: &str, unwrap: Unwrap) -> Result<String, FormatError> {
    let rows = lines(text).filter_map(|line| unwrap(line.text));
    let marks = distinct(rows.flat_map(|row| distinct_marks(&row)));
    let is_cell = |mark: char| marks.contains(&mark) && !RULING.contains(mark);
    let mut plaintext = Vec::new();
    for line in lines(text) {
        let kept = match unwrap(line.text) {
            Some(cells) => cells,
            None if line.after("Rule").is_some() => format!("!{}", line.text),
            None if is_prose(line.text) || !line.text.contains(is_cell) => continue,
            None => {
                return Err(line.error("it has cells, and is not written as the other rows are"));
            }
        };
        plaintext.resize(line.number - 1, "!".to_owned());
        plaintext.push(kept);
    }
    Ok(plaintext.join("\n"))
}

/// Unwraps a row such as `|.#.|`. A row with bars between its cells too belongs to a table.
fn between_bars(text: &str) -> Option<String> {
    let inside = text.strip_prefix(BARS)?.strip_suffix(BARS)?;
    (!inside.contains(BARS)).then(|| inside.to_owned())
}

/// Unwraps a row such as `[ ][x][ ]`.
fn in_check_boxes(text: &str) -> Option<String> {
    let boxes = text.strip_suffix(']')?.split(']');
    let cell = |text: &str| match text.trim_start().strip_prefix('[')? {
        " " => Some('.'),
        mark => mark.parse().ok(),
    };
    boxes.map(cell).collect()
}

/// Unwraps one quoted string, or a list of them in brackets. Several strings with no brackets are a table's fields.
fn in_quotes(text: &str) -> Option<String> {
    let parts: Vec<_> = text.split(['"', '\'']).collect();
    let rows: Vec<_> = parts.iter().copied().skip(1).step_by(2).collect();
    let mut between = parts.iter().skip(2).step_by(2);
    let is_listed = between.all(|part| part.chars().all(|c| " ,;])}".contains(c)));
    let has_room = rows.len() == 1 || (!rows.is_empty() && parts[0].contains(['[', '{']));
    let are_rows = rows.iter().all(|row| row.chars().count() > 1);
    (parts.len() % 2 == 1 && is_listed && has_room && are_rows).then(|| rows.join("\n"))
}

/// Unwraps a row such as `2: .#.`. A row with digits for its cells belongs to a table.
fn after_number(text: &str) -> Option<String> {
    let (number, cells) = text.split_once(' ').unwrap_or((text, ""));
    number.trim_end_matches([':', '|']).parse::<u32>().ok()?;
    (!cells.contains(|c: char| c.is_ascii_digit())).then(|| cells.to_owned())
}
