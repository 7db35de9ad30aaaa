//! Splits a matrix into rows and fields, whichever program wrote it.

use life::ALIVE;

use super::columns;
use crate::text::{Line, indented_lines};
use crate::text_head::LINES_TO_SEARCH;

/// The delimiters, in the order tried. A comma comes late, since with another delimiter it may be a decimal mark.
const DELIMITERS: [char; 4] = [';', '\t', '|', ','];

/// The marks that people type in a spreadsheet for a live cell.
const TICKS: [&str; 9] = ["true", "x", "o", "*", "#", "@", "■", "█", "●"];

/// The value of a live cell in an array that is meant to be shown as a picture.
pub(super) const FULL_SHADE: u8 = u8::MAX;

/// The most fields in a row of a cell list: x, y, z and a state.
pub(super) const LIST_WIDTH: usize = 4;

pub(super) struct Row<'a> {
    pub line: Line<'a>,
    /// The delimiter, or `None` if the fields are separated by blanks, or by commas and blanks inside brackets.
    pub delimiter: Option<char>,
}

impl<'a> Row<'a> {
    pub fn fields(&self) -> Vec<&'a str> {
        let unquoted = |field: &'a str| field.trim().trim_matches(['"', '\'']);
        match self.delimiter {
            Some(delimiter) => self.line.text.split(delimiter).map(unquoted).collect(),
            None => loose_fields(self.line.text).map(unquoted).collect(),
        }
    }
}

/// Lists the fields between commas, blanks or both.
fn loose_fields(text: &str) -> impl Iterator<Item = &str> {
    let fields = text.split(|c: char| c == ',' || c.is_whitespace());
    fields.filter(|field| !field.is_empty())
}

pub(super) fn is_comment(line: &Line) -> bool {
    let text = line.text.trim_start();
    columns::is_comment(text) && text.contains(char::is_alphabetic)
}

pub(super) fn rows(text: &str) -> Box<dyn Iterator<Item = Row<'_>> + '_> {
    // A lone `#` in a tab-separated table is a live cell, and not a comment.
    let has_ticked_hash = text.contains("\t#");
    let lines = indented_lines(text).filter(move |line| {
        let is_empty_comment = line.text.trim_start() == "#" && !has_ticked_hash;
        !is_comment(line) && !is_empty_comment && !columns::is_separator(line.text)
    });
    let head = lines.clone().take(LINES_TO_SEARCH);
    if let Some(brackets) = brackets_of(head.clone()) {
        return Box::new(bracketed_rows(text, brackets));
    }
    // A title may contain any delimiter, so a delimiter counts only if it splits some line into nothing but values.
    let splits_values = |&delimiter: &char| {
        head.clone().any(|line| {
            let fields = Row {
                line,
                delimiter: Some(delimiter),
            }
            .fields();
            let has_inner = line.text.trim().contains(delimiter) || line.text.trim().len() == 1;
            has_inner && fields.len() > 1 && fields.iter().all(|field| state_of(field).is_some())
        })
    };
    let delimiter = DELIMITERS.into_iter().find(splits_values);
    let mut barred = head.filter(|line| line.text.contains('|'));
    let is_framed = delimiter == Some('|') && barred.all(|line| inside_bars(line).is_some());
    Box::new(lines.map(move |line| Row {
        line: inside_bars(line).filter(|_| is_framed).unwrap_or(line),
        delimiter,
    }))
}

/// Strips the bar at each end of a row, which tables in Markdown or a terminal have.
fn inside_bars(line: Line<'_>) -> Option<Line<'_>> {
    let text = line.text.trim().strip_prefix('|')?.strip_suffix('|')?;
    Some(Line { text, ..line })
}

/// Returns the kind of brackets around the rows, if any. Round and curly brackets count only when they are nested.
fn brackets_of<'a>(head: impl Iterator<Item = Line<'a>> + Clone) -> Option<[char; 2]> {
    if head.clone().any(|line| line.text.contains('$')) {
        return None;
    }
    let marks = head.clone().flat_map(|line| line.text.chars());
    let marks: String = marks.filter(|c| !c.is_whitespace()).take(1000).collect();
    let has_square =
        |line: Line| line.text.contains('[') && line.text.contains(['0', '1', 'T', 'F', '\'', '"']);
    if marks.contains("{{") {
        Some(['{', '}'])
    } else if head.clone().any(has_square) {
        Some(['[', ']'])
    } else {
        marks.contains("((").then_some(['(', ')'])
    }
}

/// Whether the text is an array in brackets, of which some are never closed.
pub(super) fn has_open_bracket(text: &str) -> bool {
    let lines = indented_lines(text).filter(|line| !is_comment(line));
    brackets_of(lines.clone().take(LINES_TO_SEARCH)).is_some_and(|brackets| {
        let count = |bracket| {
            lines
                .clone()
                .map(|it| it.text.matches(bracket).count())
                .sum()
        };
        let [opened, closed]: [usize; 2] = brackets.map(count);
        opened > closed
    })
}

/// Lists the contents of each innermost pair of brackets, which may span lines. MATLAB ends rows with `;`.
fn bracketed_rows(text: &str, [open, close]: [char; 2]) -> impl Iterator<Item = Row<'_>> {
    let mut next_number = 1;
    let insides = text.split(close).filter_map(move |part| {
        next_number += part.matches('\n').count();
        let (_, inside) = part.rsplit_once(open)?;
        Some((next_number, inside))
    });
    insides.flat_map(|(number, inside)| {
        inside.split(';').map(move |text| Row {
            line: Line {
                number,
                text: text.trim(),
            },
            delimiter: None,
        })
    })
}

pub(super) fn state_of(field: &str) -> Option<u8> {
    match field {
        "" | "0" | "." => Some(0),
        "1" => Some(ALIVE),
        _ if field.eq_ignore_ascii_case("false") => Some(0),
        _ if is_tick(field) => Some(ALIVE),
        // A row of a drawing, such as 001 or .0., is no number.
        _ if field.starts_with("00") || field.starts_with("01") || field.starts_with('.') => None,
        _ => {
            let number: f64 = field.replace(',', ".").parse().ok()?;
            (number.fract() == 0.0 && (0.0..=255.0).contains(&number)).then_some(number as u8)
        }
    }
}

pub(super) fn is_tick(field: &str) -> bool {
    TICKS.iter().any(|tick| tick.eq_ignore_ascii_case(field))
}

fn is_bits(fields: &[&str]) -> bool {
    fields
        .iter()
        .all(|field| matches!(state_of(field), Some(0 | ALIVE | FULL_SHADE)))
}

/// Whether the text has a row of a matrix. Marks with only blanks between them are a drawing instead.
pub(super) fn has_rows(start: &str) -> bool {
    rows(start).any(|row| {
        let fields = row.fields();
        let is_drawn = row.delimiter.is_none()
            && !row.line.text.contains(['"', '\''])
            && fields
                .iter()
                .any(|&field| field == "." || (field.chars().count() == 1 && is_tick(field)));
        fields.len() > 1
            && is_bits(&fields)
            && !is_drawn
            && fields.iter().any(|field| !field.is_empty())
    })
}

/// Whether the text starts with a row of numbers that is too long for a cell list.
pub(super) fn starts_wide(start: &str) -> bool {
    let first = rows(start).find(|row| !row.line.text.is_empty());
    first.is_some_and(|row| {
        let fields = row.fields();
        fields
            .iter()
            .filter(|field| !field.is_empty() && state_of(field).is_some())
            .count()
            > LIST_WIDTH
    })
}

/// Whether a row is words, such as a title or the names of the columns.
pub(super) fn is_heading(fields: &[&str]) -> bool {
    let has_value = fields
        .iter()
        .any(|field| !field.is_empty() && state_of(field).is_some());
    !has_value
        && fields
            .iter()
            .any(|field| field.contains(char::is_alphabetic))
}

/// Whether a row is the numbers of the columns, as pandas writes them. A short row of states may look the same.
pub(super) fn is_numbering(fields: &[&str], highest_state: u8) -> bool {
    let labels = fields.strip_prefix(&[""]).unwrap_or(fields);
    let counts_from = |first: usize| {
        (first..)
            .zip(labels)
            .all(|(number, &label)| label.parse() == Ok(number))
    };
    let is_sure = labels.len() > LIST_WIDTH || labels.len() < fields.len();
    let from_zero = counts_from(0) && (is_sure || highest_state == ALIVE);
    labels.len() > 2 && (from_zero || (is_sure && counts_from(1)))
}

/// Converts a text such as `[(1, 0), (2, 1)]` to CSV, or returns `None` if the text holds anything else.
pub(super) fn bracketed_list(text: &str) -> Option<String> {
    let is_plain = |c: char| c.is_ascii_digit() || c.is_whitespace() || "[](){},-".contains(c);
    if !text.trim_start().starts_with(['[', '(', '{']) || !text.chars().all(is_plain) {
        return None;
    }
    let mut list = String::new();
    for part in text.split([']', ')', '}']) {
        if let Some((_, inside)) = part.rsplit_once(['[', '(', '{']) {
            let numbers: Vec<_> = loose_fields(inside).take(LIST_WIDTH + 1).collect();
            if !(2..=LIST_WIDTH).contains(&numbers.len()) {
                return None;
            }
            list += &(numbers.join(",") + "\n");
        }
    }
    Some(list).filter(|list| !list.is_empty())
}

pub(super) fn is_nested_deeply(text: &str) -> bool {
    let marks = text.chars().filter(|c| !c.is_whitespace());
    marks.skip_while(|&c| c != '[').take(3).eq(['['; 3])
}
