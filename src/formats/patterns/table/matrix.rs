//! A matrix of 0s and 1s, from a spreadsheet, numpy, pandas, R or JSON.

use super::columns;
use crate::formats::FormatError;
use crate::formats::patterns::heading::Heading;
use crate::formats::text::{Line, indented_lines, quoted};
use crate::life::{ALIVE, Dimensions, Pattern, PatternBuilder};
use crate::scene::{Draft, Placement};

/// A comma comes late because the others leave it free to be a decimal mark.
const DELIMITERS: [char; 4] = [';', '\t', '|', ','];

/// As people tick the squares of a spreadsheet.
const TICKS: [&str; 9] = ["true", "x", "o", "*", "#", "@", "■", "█", "●"];

/// A list's row is at most x, y, z and a state.
pub(super) const LIST_WIDTH: usize = 4;

/// There are 8 places whose coordinates are all 0 or 1, so this many rows must repeat one.
const ROWS_THAT_REPEAT: usize = 9;

struct Row<'a> {
    line: Line<'a>,
    /// `None` for blanks, or for commas and blanks between brackets.
    delimiter: Option<char>,
}

impl<'a> Row<'a> {
    fn fields(&self) -> Vec<&'a str> {
        let unquoted = |field: &'a str| field.trim().trim_matches(['"', '\'']);
        match self.delimiter {
            Some(delimiter) => self.line.text.split(delimiter).map(unquoted).collect(),
            None => {
                let words = self
                    .line
                    .text
                    .split(|c: char| c == ',' || c.is_whitespace());
                words
                    .filter(|word| !word.is_empty())
                    .map(unquoted)
                    .collect()
            }
        }
    }
}

fn is_comment(line: &Line) -> bool {
    let text = line.text.trim_start();
    columns::is_comment(text) && (text.contains(char::is_alphabetic) || text == "#")
}

fn rows(text: &str) -> Box<dyn Iterator<Item = Row<'_>> + '_> {
    let lines = indented_lines(text).filter(|line| !is_comment(line));
    let opening = lines.clone().take(50);
    let has_bracket =
        |line: Line| line.text.contains('[') && line.text.contains(['0', '1', 'T', 'F']);
    if opening.clone().any(has_bracket) && !opening.clone().any(|line| line.text.contains('$')) {
        return Box::new(bracketed_rows(text));
    }
    // A title may have any of them, and a row has only values between them.
    let splits_values = |&delimiter: &char| {
        opening.clone().any(|line| {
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
    Box::new(lines.map(move |line| Row { line, delimiter }))
}

/// What each innermost pair of brackets holds, over any number of lines.
fn bracketed_rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    let mut next_number = 1;
    text.split(']').filter_map(move |part| {
        next_number += part.matches('\n').count();
        let (_, text) = part.rsplit_once('[')?;
        Some(Row {
            line: Line {
                number: next_number,
                text,
            },
            delimiter: None,
        })
    })
}

fn state_of(field: &str) -> Option<u8> {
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

fn is_tick(field: &str) -> bool {
    TICKS.iter().any(|tick| tick.eq_ignore_ascii_case(field))
}

fn is_bits(fields: &[&str]) -> bool {
    fields
        .iter()
        .all(|field| state_of(field).is_some_and(|state| state <= ALIVE))
}

/// Marks with only blanks between them are a drawing.
pub(super) fn has_rows(start: &str) -> bool {
    rows(start).any(|row| {
        let fields = row.fields();
        let is_drawn = row.delimiter.is_none()
            && fields
                .iter()
                .any(|&field| field == "." || (field.chars().count() == 1 && is_tick(field)));
        fields.len() > 1
            && is_bits(&fields)
            && !is_drawn
            && fields.iter().any(|field| !field.is_empty())
    })
}

/// Whether it starts with a row of numbers that is too long for a list.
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

/// A title, the names of the columns, or their numbers.
fn is_heading(fields: &[&str]) -> bool {
    let labels = fields.strip_prefix(&[""]).unwrap_or(fields);
    let counts_from = |first: usize| {
        (first..)
            .zip(labels)
            .all(|(number, &label)| label.parse() == Ok(number))
    };
    let has_no_value = labels
        .iter()
        .all(|label| label.is_empty() || state_of(label).is_none());
    let has_words = labels
        .iter()
        .any(|label| label.contains(char::is_alphabetic) && state_of(label).is_none());
    let is_numbered =
        labels.len() > LIST_WIDTH || (labels.len() > 2 && labels.len() < fields.len());
    (has_no_value && has_words) || (is_numbered && (counts_from(0) || counts_from(1)))
}

pub(super) struct Matrix {
    pattern: Pattern,
    heading: Heading,
    pub width: usize,
    pub height: usize,
    has_row_labels: bool,
    /// The values of its first rows.
    first_rows: Vec<Vec<u8>>,
}

impl Matrix {
    pub fn read(text: &str, highest_state: u8) -> Result<Self, FormatError> {
        let mut builder = PatternBuilder::default();
        let mut first_rows = Vec::new();
        let mut width = 0;
        let mut height = 0;
        let mut has_row_labels = false;
        let mut tick = None;
        let mut is_under_title = false;
        for row in rows(text) {
            let line = row.line;
            // Between tabs, trimming has taken the empty fields at the end.
            let is_trimmed = row.delimiter == Some('\t');
            let fields = row.fields();
            if line.text.trim().is_empty() && !(is_trimmed && height > 0) {
                continue;
            }
            let is_gap = is_under_title && fields.iter().all(|field| field.is_empty());
            if height == 0 && is_gap {
                continue;
            }
            if height == 0 && is_heading(&fields) {
                is_under_title = true;
                has_row_labels = fields.len() > 2 && fields[0].is_empty() && !fields[2].is_empty();
                continue;
            }
            // A list may just begin in the second column.
            if height == 0 && fields.first() == Some(&"") {
                has_row_labels = false;
            }
            let fields = fields
                .get(usize::from(has_row_labels)..)
                .unwrap_or_default();
            if height > 0 && fields.len() != width && !is_trimmed {
                return Err(line.error(format_args!(
                    "it has {} fields, and the matrix is {width} wide",
                    fields.len()
                )));
            }
            if let Some(other) = fields
                .iter()
                .find(|&&field| is_tick(field) && *tick.get_or_insert(field) != field)
            {
                return Err(line.error(format_args!(
                    "{other:?} is a second mark: a matrix has 0 for empty cells and 1 for live ones"
                )));
            }
            let states = states_of(line, fields, highest_state)?;
            builder
                .push_row([0, height as i64, 0], &states)
                .map_err(|error| line.error(error))?;
            width = width.max(fields.len());
            height += 1;
            let values = fields
                .iter()
                .zip(states)
                .filter(|(field, _)| !field.is_empty());
            let values: Vec<_> = values.map(|(_, state)| state).collect();
            if first_rows.len() < ROWS_THAT_REPEAT && !values.is_empty() {
                first_rows.push(values);
            }
        }
        if height == 0 {
            return Err(FormatError::Whole("it has no row of a matrix".to_owned()));
        }
        let mut heading = Heading::default();
        for line in indented_lines(text).filter(is_comment) {
            heading.add_tagged(line.unindented());
        }
        Ok(Self {
            pattern: builder.finish(),
            heading,
            width,
            height,
            has_row_labels,
            first_rows,
        })
    }

    pub fn makes_sense_as_list(&self) -> bool {
        let rows = &self.first_rows;
        let mut places: Vec<_> = rows.iter().map(|row| &row[..row.len().min(3)]).collect();
        places.sort_unstable();
        places.dedup();
        let empty = rows.iter().filter(|row| row.get(3) == Some(&0)).count();
        !self.has_row_labels && places.len() == rows.len() && 2 * empty <= rows.len()
    }

    pub fn draft(self) -> Draft {
        let draft = Draft::of_pattern(self.pattern, Some(Dimensions::Two), Placement::Free(None));
        self.heading.onto(draft)
    }
}

fn states_of(line: Line, fields: &[&str], highest_state: u8) -> Result<Vec<u8>, FormatError> {
    let state = |field: &&str| match state_of(field) {
        Some(state) if state <= highest_state => Ok(state),
        Some(state) => Err(line.error(format_args!(
            "{state} is not 0 or 1: for a matrix of states, add --table matrix and its --rule"
        ))),
        None => Err(line.error(format_args!(
            "{} is not a cell of a matrix: use 0 for an empty one, and 1 for a live one",
            quoted(field)
        ))),
    };
    fields.iter().map(state).collect()
}
