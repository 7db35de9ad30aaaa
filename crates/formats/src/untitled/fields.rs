//! Splits a row of a table into fields, and reads their values.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder};
use life::ALIVE;

use super::{Line, Result};

/// The most fields in one row, which are all held in memory.
pub const MAX_FIELDS: usize = 10_000_000;
pub const TOO_WIDE: &str = "the row has more than 10 million fields";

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
        if count == MAX_FIELDS {
            return Err(line.error(TOO_WIDE));
        }
        let record = str::from_utf8(&self.bytes[..length]).unwrap_or_default();
        let mut start = 0;
        let fields = self.ends[..count].iter().map(|&end| {
            let field = &record[std::mem::replace(&mut start, end)..end];
            match field.as_bytes() {
                [b'0'..=b'9'] | [b'-' | b'0'..=b'9', .., b'0'..=b'9'] => field,
                _ => field
                    .trim()
                    .trim_end_matches([',', ';'])
                    .trim_matches(['"', '\'']),
            }
        });
        Ok(self.unfinished.is_none().then(|| fields.collect()))
    }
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
