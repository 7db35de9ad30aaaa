//! Finds a cell list among titles: its first line, its delimiter and its columns.

use crate::text::{Line, lines};
use crate::text_head::{LINES_TO_SEARCH, TextHead};

pub(super) const NAMES: [&str; 4] = ["x", "y", "z", "state"];

const OTHER_STATE_NAMES: [&str; 4] = ["alive", "is_alive", "live", "value"];

/// Words in the names of columns that may well hold places, as in `pos_x`, `row` or R's `V1`.
const PLACE_WORDS: [&str; 16] = [
    "x", "y", "z", "i", "j", "k", "r", "c", "v", "row", "rows", "col", "cols", "column", "pos",
    "coord",
];

/// The delimiters, in the order tried. A comma comes late, since with another delimiter it may be a decimal mark.
const DELIMITERS: [char; 5] = [';', '\t', '|', ',', ' '];

/// The indices of x, y, z and state in a row.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Columns {
    pub of: [Option<usize>; 4],
    /// The number of fields that every row must have, in a list with no header.
    pub width: Option<usize>,
}

impl Columns {
    pub fn from_header(fields: &[&str]) -> Option<Self> {
        let find = |name: &str| {
            fields
                .iter()
                .position(|field| field.eq_ignore_ascii_case(name))
        };
        let [x, y, z, state] = NAMES.map(find);
        let of = [
            x,
            y,
            z,
            state.or_else(|| OTHER_STATE_NAMES.into_iter().find_map(find)),
        ];
        (of[0].is_some() && of[1].is_some()).then_some(Self { of, width: None })
    }

    pub fn from_row(fields: &[&str]) -> Option<Self> {
        let first = fields.iter().position(|field| !field.is_empty())?;
        let of = std::array::from_fn(|column| {
            Some(first + column).filter(|&index| index < fields.len())
        });
        (fields.iter().filter(|field| is_number(field)).count() >= 2).then_some(Self {
            of,
            width: Some(fields.len()),
        })
    }
}

fn is_number(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit())
        && field
            .chars()
            .all(|c| c.is_ascii_digit() || "+-−.,eE".contains(c))
}

/// Splits a line roughly into fields, ignoring CSV's quoting, in order to find the table among titles.
pub(super) fn sniff(text: &str, delimiter: char) -> Vec<&str> {
    let fields = text
        .splitn(1000, delimiter)
        .map(|field| field.trim().trim_matches(['"', '\'']));
    without_padding(fields, delimiter)
}

pub(super) fn without_padding<'a>(
    fields: impl Iterator<Item = &'a str>,
    delimiter: char,
) -> Vec<&'a str> {
    let mut fields: Vec<_> = fields
        .filter(|field| delimiter != ' ' || !field.is_empty())
        .collect();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

fn header_delimiter(text: &str) -> Option<char> {
    DELIMITERS.into_iter().find(|&delimiter| {
        let fields = sniff(text, delimiter);
        // A long line of words, such as "cells by x and y", is a title and not a header.
        Columns::from_header(&fields).is_some() && (delimiter != ' ' || fields.len() <= NAMES.len())
    })
}

fn row_delimiter(text: &str) -> Option<char> {
    DELIMITERS.into_iter().find(|&delimiter| {
        let fields = sniff(text, delimiter);
        let is_prose = delimiter == ' '
            && !fields
                .iter()
                .all(|field| is_number(field) && !field.ends_with(','));
        Columns::from_row(&fields).is_some() && !is_prose
    })
}

pub(super) fn has_header(head: &TextHead) -> bool {
    head.body
        .iter()
        .any(|line| header_delimiter(line.text).is_some())
}

pub(super) fn has_row(head: &TextHead) -> bool {
    head.body.iter().any(|line| {
        header_delimiter(line.text)
            .or(row_delimiter(line.text))
            .is_some()
    })
}

/// Whether a line is like `|---|---|` or `+--+--+`, which separates the rows of a table in Markdown or a terminal.
pub(super) fn is_separator(text: &str) -> bool {
    text.chars().all(|c| "|+-: ".contains(c)) && text.contains("--")
}

/// Whether a line is a comment. A spreadsheet's errors, such as `#REF!`, also start with `#` and are not comments.
pub(super) fn is_comment(text: &str) -> bool {
    text.starts_with('#')
        && ![
            "#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NUM!", "#NAME?", "#NULL!",
        ]
        .iter()
        .any(|error| text.starts_with(error))
}

/// Returns the number of the table's first line, and the table's delimiter.
pub(super) fn find_table(text: &str) -> (usize, char) {
    let head = lines(text)
        .filter(|line| !line.text.is_empty() && !is_comment(line.text))
        .take(LINES_TO_SEARCH);
    let find = |delimiter: fn(&str) -> Option<char>| {
        head.clone()
            .find_map(|line| Some((line.number, delimiter(line.text)?)))
    };
    find(header_delimiter).unwrap_or_else(|| {
        let (first_whole_row, delimiter) = find(row_delimiter).unwrap_or((1, ','));
        // A row with one good number is a damaged row, and must not pass for a title.
        let has_number = |line: &Line| {
            delimiter != ' ' && sniff(line.text, delimiter).into_iter().any(is_number)
        };
        (
            head.clone()
                .find(has_number)
                .map_or(first_whole_row, |line| line.number),
            delimiter,
        )
    })
}

/// Returns the header of a table that is not a cell list: a line that names each column, and none as a coordinate.
pub(super) fn foreign_header(text: &str, first_line: usize, delimiter: char) -> Option<Line<'_>> {
    let filled = lines(text)
        .filter(|line| !sniff(line.text, delimiter).is_empty() && !is_comment(line.text));
    let before = filled.clone().take_while(|line| line.number < first_line);
    let header = commented_header(text, first_line, delimiter)
        .or_else(|| before.filter(|line| !is_separator(line.text)).last())?;
    let first = filled.clone().find(|line| line.number >= first_line)?;
    let names = sniff(header.text, delimiter);
    let mut words = header.text.split(|c: char| !c.is_alphabetic());
    let names_a_place = words.any(|word| PLACE_WORDS.contains(&word.to_lowercase().as_str()));
    let is_foreign = header_delimiter(first.text).is_none()
        && names.len() == sniff(first.text, delimiter).len()
        && !names_a_place;
    is_foreign.then_some(header)
}

/// Returns the column names that numpy writes as a comment, just before a table with no other header.
pub(super) fn commented_header(text: &str, first_line: usize, delimiter: char) -> Option<Line<'_>> {
    let mut from_header = lines(text).skip_while(|line| line.number + 1 < first_line);
    let comment = from_header.next()?;
    let names = comment.text.strip_prefix("# ")?;
    let first = from_header.next()?;
    let fields = sniff(names, delimiter);
    // A comment in prose has a blank after its comma, and numpy's header does not.
    let is_header = !names.contains(' ') || Columns::from_header(&fields).is_some();
    let names_each_column = fields.len() == sniff(first.text, delimiter).len();
    (is_header && names_each_column && header_delimiter(first.text).is_none()).then_some(Line {
        text: names,
        ..comment
    })
}
