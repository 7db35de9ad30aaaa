//! Cell lists (`.csv`): a row `x,y,z,state` for each cell, as scripts and spreadsheets write them.

use std::io::Write;

use csv::StringRecord;
use life::{ALIVE, Cell, Dimensions, PatternBuilder};
use rustc_hash::FxHashMap;
use scene::{Draft, Options, Placement};

use super::columns::{
    Columns, NAMES, commented_header, find_table, foreign_header, is_comment, is_separator, sniff,
    without_padding,
};
use crate::patterns::common::{Metadata, omission_notice};
use crate::text::{Line, lines, quoted};
use crate::{Export, FormatError};

const Z: usize = 2;
const STATE: usize = 3;

pub(super) fn read(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let (first_line, delimiter) = find_table(text);
    let mut notices = Vec::new();
    match foreign_header(text, first_line, delimiter).filter(|_| options.table.is_none()) {
        // When spaces are the delimiter, a header cannot be distinguished from a title.
        Some(header) if delimiter == ' ' => notices.push(format!(
            "{} is taken for a title, and the rows under it for the places of cells.",
            quoted(header.text)
        )),
        Some(header) => {
            return Err(header.error(format_args!(
                "a table with the header {} is not a cell list, whose columns are x, y and maybe z and state",
                quoted(header.text)
            )));
        }
        None => {}
    }
    let mut builder = PatternBuilder::default();
    let mut rows = 0;
    let mut is_2d = true;
    for_each_cell(text, |line, cell| {
        rows += 1;
        if cell.position[2] != 0 {
            is_2d = false;
        }
        builder
            .push_run(cell.position, 1, cell.state)
            .map_err(|error| line.error(error))
    })?;
    let pattern = builder.finish();
    if pattern.population().total() != rows {
        check_repeats_agree(text)?;
    }
    let mut metadata = Metadata::default();
    for line in lines(text).take_while(|line| line.number < first_line) {
        metadata.add_tagged(line);
    }
    let dimensions = (!is_2d).then_some(Dimensions::Three);
    Ok(metadata.apply_to(Draft {
        notices,
        ..Draft::of_pattern(pattern, dimensions, Placement::Fixed)
    }))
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
    let mut columns = commented_header(text, first_line, delimiter)
        .and_then(|header| Columns::from_header(&sniff(header.text, delimiter)));
    // pandas numbers the columns and the rows of a frame that has no names for them.
    let numberings = [",0,1\n0,", ",0,1,2\n0,", ",0,1,2,3\n0,"];
    let mut is_numbering = numberings.iter().any(|start| table.starts_with(start));
    let mut blank_columns = None;
    while reader
        .read_record(&mut record)
        .map_err(|_| FormatError::new("its rows are not valid CSV"))?
    {
        // The reader has just passed the record's line end, unless the text has none.
        let ended = table.as_bytes()[..reader.position().byte() as usize].ends_with(b"\n");
        let line = Line {
            number: first_line - 1 + reader.position().line() as usize - usize::from(ended),
            text: "",
        };
        let fields = without_padding(
            record
                .iter()
                .map(|field| field.trim().trim_matches(['"', '\''])),
            delimiter,
        );
        if fields
            .first()
            .is_none_or(|field| is_comment(field) || field.starts_with("```"))
            || is_separator(record.as_slice())
        {
            continue;
        }
        if let Some(header) = Columns::from_header(&fields) {
            columns = Some(header);
            blank_columns = None;
            continue;
        }
        columns = columns.or_else(|| Columns::from_row(&fields));
        if std::mem::take(&mut is_numbering) {
            continue;
        }
        let cell = columns.ok_or(RowError::NotARow).and_then(|columns| {
            let is_blank = |column: usize| {
                let field = columns.of[column].map(|index| record.get(index));
                // A row that just stops after x and y has lost its z.
                field.is_some_and(|field| {
                    field.map_or(column == STATE, |field| field.trim().is_empty())
                })
            };
            let blank = *blank_columns.get_or_insert_with(|| {
                std::array::from_fn(|column| {
                    column >= Z && columns.width.is_none() && is_blank(column)
                })
            });
            cell(&fields, columns, blank)
        });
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
        "it has {count} field{}: without a header, every row must be x,y or x,y,z or x,y,z,state alike", if *count == 1 { "" } else { "s" }
    )]
    Width { count: usize },
    #[error("{column} is missing")]
    Missing { column: &'static str },
    #[error("{column} is given here, and is missing in the first row")]
    MissingAbove { column: &'static str },
    #[error("{column} is {quoted}, which is not a plain whole number")]
    NotWhole {
        column: &'static str,
        quoted: String,
    },
    #[error("the state {0} is not from 0 to 255")]
    State(i64),
}

/// Parses a row as a cell. A column that is `blank` in the first row is absent, and must be blank in every row.
fn cell(fields: &[&str], columns: Columns, blank: [bool; 4]) -> Result<Cell, RowError> {
    let used = columns.of.iter().flatten().max().map_or(0, |last| last + 1);
    if columns
        .width
        .is_some_and(|width| width != fields.len() || width > used)
    {
        return Err(RowError::Width {
            count: fields.len(),
        });
    }
    let value = |column: usize, default: i64| {
        let Some(index) = columns.of[column] else {
            return Ok(default);
        };
        let is_absent = blank[column];
        let is_state = column == STATE;
        let column = NAMES[column];
        match fields.get(index).copied().unwrap_or_default() {
            "" if is_absent => Ok(default),
            "" => Err(RowError::Missing { column }),
            _ if is_absent => Err(RowError::MissingAbove { column }),
            field if is_state && field.eq_ignore_ascii_case("true") => Ok(1),
            field if is_state && field.eq_ignore_ascii_case("false") => Ok(0),
            field => whole_number(field).ok_or_else(|| RowError::NotWhole {
                column,
                quoted: quoted(field),
            }),
        }
    };
    let position = [value(0, 0)?, value(1, 0)?, value(Z, 0)?];
    let state = value(STATE, ALIVE.into())?;
    Ok(Cell {
        position,
        state: state.try_into().map_err(|_| RowError::State(state))?,
    })
}

fn whole_number(field: &str) -> Option<i64> {
    field.parse().ok().or_else(|| {
        // A number such as 1.000 is refused, since it means one in some countries and a thousand in others.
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
    export.planes()?.visit_in_order(|cell| {
        let [x, y, z] = cell.position;
        writeln!(out, "{x},{y},{z},{}", cell.state)
    })?;
    // The name, author and comments are not written, since comment lines break spreadsheets and scripts.
    let words = (
        !export.annotation.is_empty(),
        "the name, author and comments",
    );
    let mut notices = omission_notice("A cell list", export.universe, [words]);
    notices.extend(export.far_cells_notice());
    Ok(notices)
}
