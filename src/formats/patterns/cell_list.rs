//! Cell lists (`.csv`): a row `x,y,z,state` for each cell, as scripts and spreadsheets write them.

use std::io::Write;

use csv::StringRecord;
use rustc_hash::FxHashMap;

use super::left_out::left_out;
use crate::formats::opening::{LINES_TO_SEARCH, Opening};
use crate::formats::text::{Line, lines, quoted};
use crate::formats::{Export, FormatError};
use crate::life::{ALIVE, Cell, Dimensions, PatternBuilder};
use crate::scene::{Draft, Options, Placement};

const NAMES: [&str; 4] = ["x", "y", "z", "state"];

/// A comma comes late because the others leave it free to be a decimal mark.
const DELIMITERS: [char; 5] = [';', '\t', '|', ',', ' '];

/// Where x, y, z and state are in a row.
#[derive(Clone, Copy, PartialEq)]
struct Columns {
    of: [Option<usize>; 4],
    /// With no header, every row must have this many fields.
    width: Option<usize>,
}

impl Columns {
    fn from_header(fields: &[&str]) -> Option<Self> {
        let of = NAMES.map(|name| {
            fields
                .iter()
                .position(|field| field.eq_ignore_ascii_case(name))
        });
        (of[0].is_some() && of[1].is_some()).then_some(Self { of, width: None })
    }

    fn from_row(fields: &[&str]) -> Option<Self> {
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

/// A rough split, for finding the table among titles.
fn sniff(text: &str, delimiter: char) -> Vec<&str> {
    let fields = text
        .splitn(1000, delimiter)
        .map(|field| field.trim().trim_matches(['"', '\'']));
    tidy(fields, delimiter)
}

fn tidy<'a>(fields: impl Iterator<Item = &'a str>, delimiter: char) -> Vec<&'a str> {
    let mut fields: Vec<_> = fields
        .filter(|field| delimiter != ' ' || !field.is_empty())
        .collect();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

fn header_delimiter(text: &str) -> Option<char> {
    DELIMITERS.into_iter().find(|&delimiter| {
        let fields = sniff(text, delimiter);
        // With spaces between, "cells by x and y" is a title.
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

pub fn has_row(opening: &Opening) -> bool {
    opening.body.iter().any(|line| {
        header_delimiter(line.text)
            .or(row_delimiter(line.text))
            .is_some()
    })
}

pub fn read(text: &str, _: &Options) -> Result<Draft, FormatError> {
    let mut builder = PatternBuilder::default();
    let mut rows = 0;
    let mut is_flat = true;
    for_each_cell(text, |line, cell| {
        rows += 1;
        if cell.position[2] != 0 {
            is_flat = false;
        }
        builder
            .push_run(cell.position, 1, cell.state)
            .map_err(|error| line.error(error))
    })?;
    let pattern = builder.finish();
    if pattern.population().total() != rows {
        check_repeats_agree(text)?;
    }
    Ok(Draft::of_pattern(
        pattern,
        (!is_flat).then_some(Dimensions::Three),
        Placement::Fixed,
    ))
}

fn check_repeats_agree(text: &str) -> Result<(), FormatError> {
    let mut seen = FxHashMap::default();
    for_each_cell(text, |line, Cell { position, state }| {
        match *seen.entry(position).or_insert(state) {
            earlier if earlier == state => Ok(()),
            earlier => Err(line.error(format_args!(
                "the cell {position:?} has state {state} here, and {earlier} on an earlier line"
            ))),
        }
    })
}

/// A spreadsheet's errors, such as `#REF!`, start with the comment mark and are none.
fn is_comment(text: &str) -> bool {
    text.starts_with('#')
        && ![
            "#N/A", "#REF!", "#DIV/0!", "#VALUE!", "#NUM!", "#NAME?", "#NULL!",
        ]
        .iter()
        .any(|error| text.starts_with(error))
}

/// The number of the table's first line, and its delimiter.
fn find_table(text: &str) -> (usize, char) {
    let opening = lines(text)
        .filter(|line| !line.text.is_empty() && !is_comment(line.text))
        .take(LINES_TO_SEARCH);
    let find = |delimiter: fn(&str) -> Option<char>| {
        opening
            .clone()
            .find_map(|line| Some((line.number, delimiter(line.text)?)))
    };
    find(header_delimiter).unwrap_or_else(|| {
        let (first_whole_row, delimiter) = find(row_delimiter).unwrap_or((1, ','));
        // A row with one good number is a damaged row, and must not pass for a title.
        let has_number = |line: &Line| {
            delimiter != ' ' && sniff(line.text, delimiter).into_iter().any(is_number)
        };
        (
            opening
                .clone()
                .find(has_number)
                .map_or(first_whole_row, |line| line.number),
            delimiter,
        )
    })
}

/// Visits the cells that are not empty.
fn for_each_cell(
    text: &str,
    mut visit: impl FnMut(Line, Cell) -> Result<(), FormatError>,
) -> Result<(), FormatError> {
    let (first_line, delimiter) = find_table(text);
    let skipped: usize = text
        .split_inclusive('\n')
        .take(first_line - 1)
        .map(str::len)
        .sum();
    let table = text[skipped..]
        .trim_start_matches('\u{feff}')
        .trim_end_matches('\u{1a}');

    let mut builder = csv::ReaderBuilder::new();
    builder
        .delimiter(delimiter as u8)
        .has_headers(false)
        .flexible(true);
    let mut reader = builder.from_reader(table.as_bytes());
    let mut record = StringRecord::new();
    let mut columns = None;
    while reader
        .read_record(&mut record)
        .map_err(|error| FormatError::Whole(error.to_string()))?
    {
        // The reader has just passed the record's line end, unless the text has none.
        let ended = table.as_bytes()[..reader.position().byte() as usize].ends_with(b"\n");
        let line = Line {
            number: first_line - 1 + reader.position().line() as usize - usize::from(ended),
            text: "",
        };
        let fields = tidy(
            record
                .iter()
                .map(|field| field.trim().trim_matches(['"', '\''])),
            delimiter,
        );
        if fields
            .first()
            .is_none_or(|field| is_comment(field) || field.starts_with("```"))
        {
            continue;
        }
        if let Some(header) = Columns::from_header(&fields) {
            columns = Some(header);
            continue;
        }
        columns = columns.or_else(|| Columns::from_row(&fields));
        let cell = columns
            .ok_or(RowError::NotARow)
            .and_then(|columns| cell(&fields, columns));
        match cell.map_err(|problem| line.error(problem))? {
            Cell { state: 0, .. } => {}
            cell => visit(line, cell)?,
        }
    }
    Ok(())
}

#[derive(Debug, thiserror::Error)]
enum RowError {
    #[error("it is not a row of x,y,z,state")]
    NotARow,
    #[error(
        "it has {0} fields: without a header, every row must be x,y or x,y,z or x,y,z,state alike"
    )]
    Width(usize),
    #[error("{column} is missing")]
    Missing { column: &'static str },
    #[error("{column} is {quoted}, which is not a plain whole number")]
    NotWhole {
        column: &'static str,
        quoted: String,
    },
    #[error("the state {0} is not from 0 to 255")]
    State(i64),
}

fn cell(fields: &[&str], columns: Columns) -> Result<Cell, RowError> {
    let used = columns.of.iter().flatten().max().map_or(0, |last| last + 1);
    if columns
        .width
        .is_some_and(|width| width != fields.len() || width > used)
    {
        return Err(RowError::Width(fields.len()));
    }
    let value = |column: usize, default: i64| {
        let Some(index) = columns.of[column] else {
            return Ok(default);
        };
        let column = NAMES[column];
        match fields.get(index).copied().unwrap_or_default() {
            "" => Err(RowError::Missing { column }),
            field => whole_number(field).ok_or_else(|| RowError::NotWhole {
                column,
                quoted: quoted(field),
            }),
        }
    };
    let position = [value(0, 0)?, value(1, 0)?, value(2, 0)?];
    let state = value(3, ALIVE.into())?;
    Ok(Cell {
        position,
        state: state.try_into().map_err(|_| RowError::State(state))?,
    })
}

fn whole_number(field: &str) -> Option<i64> {
    field.parse().ok().or_else(|| {
        // 1.000 is one or a thousand, by country.
        let is_grouped = field
            .split(['.', ','])
            .nth(1)
            .is_some_and(|decimals| decimals.len() == 3);
        let number: f64 = field.replace('−', "-").replace(',', ".").parse().ok()?;
        (!is_grouped && number.fract() == 0.0 && number.abs() < 1e15).then_some(number as i64)
    })
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    writeln!(out, "{}", NAMES.join(","))?;
    for Cell {
        position: [x, y, z],
        state,
    } in export.universe.pattern()?.cells()
    {
        writeln!(out, "{x},{y},{z},{state}")?;
    }
    Ok(left_out("A cell list", export.universe, []))
}
