//! Splits a row of a table into fields, and reads their values.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use life::ALIVE;

use super::syntax::Token;
use super::{Line, Result};

/// The most fields in one row, which are all held in memory.
const MAX_FIELDS: usize = 10_000_000;

/// The marks that people type in a spreadsheet for a live cell.
const TICKS: [&str; 10] = ["x", "X", "o", "O", "*", "#", "@", "■", "█", "●"];

/// Splits lines into fields as CSV.
pub struct FieldSplitter {
    reader: Reader,
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// How many bytes and fields a record has so far, while it is inside a quote that runs over several lines.
    unfinished: Option<[usize; 2]>,
}

impl FieldSplitter {
    pub fn new(delimiter: char) -> Self {
        Self {
            reader: ReaderBuilder::new().delimiter(delimiter as u8).build(),
            bytes: Vec::new(),
            ends: Vec::new(),
            unfinished: None,
        }
    }

    /// Returns the fields of the record that ends on this line, or `None` if it goes on.
    pub fn split(&mut self, line: Line) -> Result<Option<Vec<&str>>> {
        let [mut length, mut count] = self.unfinished.unwrap_or_default();
        let room = line.text.len() + 2;
        self.bytes.resize(length + room, 0);
        self.ends.resize(MAX_FIELDS.min(count + room), 0);
        // The reader takes empty input for the end of the text, so an empty line becomes one blank.
        for input in [if line.text.is_empty() { " " } else { line.text }, "\n"] {
            let (bytes, ends) = (&mut self.bytes[length..], &mut self.ends[count..]);
            let (result, _, written, ended) =
                self.reader.read_record(input.as_bytes(), bytes, ends);
            [length, count] = [length + written, count + ended];
            self.unfinished = (result != ReadRecordResult::Record).then_some([length, count]);
        }
        check_width(line, count)?;
        let record = str::from_utf8(&self.bytes[..length]).unwrap_or_default();
        let mut start = 0;
        let field = |&end: &usize| bare(&record[std::mem::replace(&mut start, end)..end]);
        let fields = self.ends[..count].iter().map(field);
        Ok(self.unfinished.is_none().then(|| fields.collect()))
    }
}

/// Strips the blanks and quotes around a field, and the brackets of R's labels `[,1]` and `[1,]`.
fn bare(field: &str) -> &str {
    match field.as_bytes() {
        [b'0'..=b'9'] | [b'-' | b'0'..=b'9', .., b'0'..=b'9'] => field,
        [b'[', b',', .., b']'] | [b'[', .., b',', b']'] => field.trim_matches(['[', ',', ']']),
        _ => field
            .trim()
            .trim_end_matches([',', ';'])
            .trim_matches(['"', '\'']),
    }
}

pub fn check_width(line: Line, fields: usize) -> Result {
    let refuse = || line.error("the row has 10 million fields or more");
    (fields < MAX_FIELDS).then_some(()).ok_or_else(refuse)
}

/// Decides whether fields are a row, a header or words. Until the rows have begun, a title may have numbers in it.
pub fn table_token<'a>(fields: &'a [&'a str], delimiter: char, has_begun: bool) -> Token<'a> {
    if has_begun && fields.first().is_some_and(|it| it.parse::<i32>().is_ok()) {
        return Token::Fields(fields);
    }
    let mut filled = filled(fields);
    let is_row = match (delimiter, has_begun) {
        (' ', false) => fields.len() > 1 && filled.all(is_value),
        (' ', true) => filled.next().is_some_and(is_value),
        _ => filled.clone().any(is_value) || filled.next().is_none(),
    };
    // A long line of words, such as "cells by x and y", is a title and not a header.
    let is_title = delimiter == ' ' && fields.len() > 4 && fields[0].len() > 1;
    match (is_header(fields) && !is_title, is_row) {
        (true, _) => Token::Header(fields),
        (_, true) => Token::Fields(fields),
        _ => Token::Words(fields),
    }
}

pub fn is_header(names: &[impl AsRef<str>]) -> bool {
    let has = |name| filled(names).any(|it| it.eq_ignore_ascii_case(name));
    has("y") && has("x")
}

pub fn filled(row: &[impl AsRef<str>]) -> impl Iterator<Item = &str> + Clone {
    row.iter().map(AsRef::as_ref).filter(|it| !it.is_empty())
}

pub fn is_tick(field: &str) -> bool {
    TICKS.contains(&field)
}

pub fn is_number(field: &str) -> bool {
    let is_part = |c: char| c.is_ascii_digit() || "+-−.,eE".contains(c);
    field.contains(|c: char| c.is_ascii_digit()) && field.chars().all(is_part)
}

/// Whether a field is a colour in hexadecimal, as in `e0a030`, `#E0A030FF` or `0xe0a030`.
pub fn is_colour(field: &str) -> bool {
    let digits = field.trim_start_matches('#').trim_start_matches("0x");
    matches!(digits.len(), 6 | 8) && digits.bytes().all(|digit| digit.is_ascii_hexdigit())
}

/// Whether a field could be a cell or a coordinate, and so is not a word.
pub fn is_value(field: &str) -> bool {
    is_number(field) || state_of(field).is_some() || is_colour(field)
}

/// Reads a field of a matrix.
pub fn state_of(field: &str) -> Option<u8> {
    match field.as_bytes() {
        [] | [b'0' | b'.'] => Some(0),
        [b'1'] => Some(ALIVE),
        // A row of a picture, such as 001 or .0., is no number.
        [b'0', b'0' | b'1', ..] | [b'.', ..] => None,
        [b'0'..=b'9' | b'+' | b'-', ..] => whole_float(field)?.try_into().ok(),
        _ if field.eq_ignore_ascii_case("false") => Some(0),
        _ => (field.eq_ignore_ascii_case("true") || is_tick(field)).then_some(ALIVE),
    }
}

/// Reads a coordinate. `1.000` is refused, since it means one in some countries and a thousand in others.
pub fn whole_number(field: &str) -> Option<i64> {
    let is_grouped = || {
        field
            .split(['.', ','])
            .nth(1)
            .is_some_and(|it| it.len() == 3)
    };
    (field.parse().ok()).or_else(|| whole_float(field).filter(|_| !is_grouped()))
}

fn whole_float(field: &str) -> Option<i64> {
    let localised = |_| field.replace('−', "-").replace(',', ".").parse();
    let number: f64 = field.parse().or_else(localised).ok()?;
    (number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
}
