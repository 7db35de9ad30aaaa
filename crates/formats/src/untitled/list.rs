//! Reads a list of cells, which has a row of coordinates for each.

use life::{Cell, PatternBuilder};
use rustc_hash::FxHashMap;
use scene::{Draft, Options};

use super::fields::{filled, is_colour, is_number, state_of, whole_number};
use super::remarks::Remarks;
use super::syntax::{Gap, Syntax, Token};
use super::table::{Columns, Table, columns_named_in};
use super::{Line, Result};
use crate::patterns::cell_list::{COLUMNS, draft_of};
use crate::text::quoted;

const STATE: usize = 3;

/// Words in the names of columns that may well hold places, as in `pos_x`, `row` or R's `V1`.
const PLACE_WORDS: &str = "x y z i j k r c v row rows col cols column pos coord";

const MAYBE_SIZES: &str =
    "The first row is read as a cell. If it is the world's size, remove it and give that size.";

const UNLIKE: &str = "it is not a row of x,y or x,y,z or x,y,z,state, all of one length";

pub fn read(table: &Table, options: &Options) -> Result<Draft> {
    let mut notices = Vec::new();
    if let Some(line) = foreign_header(table).filter(|_| options.table.is_none()) {
        let names = quoted(line.text);
        let problem = format!("a table with the header {names} is not a list of x, y and z");
        // When blanks are the delimiter, a header cannot be told from a title.
        match table.tokenizer.syntax {
            Syntax::Delimited(' ') => notices.push(format!("{names} is taken for a title.")),
            _ => return Err(line.error(problem)),
        }
    }
    if table.may_start_with_sizes() {
        notices.push(MAYBE_SIZES.to_owned());
    }
    let mut builder = PatternBuilder::default();
    let mut count = 0;
    let remarks = visit_cells(table, &mut |line, cell| {
        count += 1;
        let pushed = builder.push_run(cell.position, 1, cell.state);
        pushed.map_err(|error| line.error(error))
    })?;
    let pattern = builder.finish();
    if pattern.population().total() != count {
        let mut seen = FxHashMap::default();
        visit_cells(table, &mut |line, Cell { position, state }| {
            let other = seen.insert(position, state).filter(|&it| it != state);
            let problem = |other| format!("the cell {position:?} has states {other} and {state}");
            other.map_or(Ok(()), |other| Err(line.error(problem(other))))
        })?;
    }
    let mut draft = draft_of(pattern);
    draft.notices = notices;
    remarks.apply_to(draft, options)
}

/// Returns the header of a table that is not a cell list: a line that names each column, and none as a coordinate.
fn foreign_header<'t>(table: &Table<'t>) -> Option<Line<'t>> {
    let (line, names) = table.title.as_ref().filter(|_| table.header.is_none())?;
    let text = line.text.to_lowercase();
    let mut words = text.split(|c: char| !c.is_alphabetic());
    let names_a_place = words.any(|word| PLACE_WORDS.split(' ').any(|it| it == word));
    let width = filled(table.first_rows.first()?).count();
    (filled(names).count() == width && !names_a_place).then_some(*line)
}

/// Returns the columns of a list with no header. A colour after z is left out, be it one field, three or four.
fn unnamed_columns(table: &Table) -> Columns {
    let row = table.first_rows.first().map_or(&[][..], Vec::as_slice);
    // A spreadsheet may have made some colours into numbers, so any one colour shows what the column is.
    let mut ends = table.first_rows.iter().filter_map(|row| filled(row).last());
    let count = match filled(row).count() {
        count if count >= 6 || ends.any(is_colour) => count.min(3),
        count => count.max(2),
    };
    let start = row.iter().take_while(|field| field.is_empty()).count();
    std::array::from_fn(|column| (column < count).then_some(start + column))
}

/// Visits the cells that are not empty.
fn visit_cells<'t>(
    table: &Table<'t>,
    visit: &mut dyn FnMut(Line, Cell) -> Result,
) -> Result<Remarks<'t>> {
    let (mut columns, header_line) = table.header.unwrap_or((unnamed_columns(table), 0));
    // Every row must fill the columns that the first does. With no header, it must be as long too.
    let mut first = None;
    table.scan(&mut |line, token| {
        let is_comment = || line.text.trim_start().starts_with(['#', '/', '%']);
        let row = match token {
            _ if line.number < header_line => return Ok(()),
            Token::Header(named) => {
                (columns, first) = (columns_named_in(named), None);
                return Ok(());
            }
            Token::Fields(row) if filled(row).next().is_some() => row,
            Token::Words(row) if first.is_some() || (header_line > 0 && !row.is_empty()) => row,
            Token::Gap(Gap::Heading(_) | Gap::Bracket) if first.is_some() && !is_comment() => &[],
            _ => return Ok(()),
        };
        let fields = columns.map(|index| Some(row.get(index?).copied().unwrap_or_default()));
        let length = filled(row).take_while(|_| header_line == 0).count();
        let shape = (fields.map(|field| field.map(str::is_empty)), length);
        let (are_empty, first_length) = *first.get_or_insert(shape);
        if length != first_length || length == 5 || length > 7 {
            return Err(line.error(UNLIKE));
        }
        let value = |column: usize, default: i64| {
            // A column may be empty throughout, but a row that just stops after x and y has lost its z.
            let has_field = column == STATE || (column == 2 && columns[2] < Some(row.len()));
            let problem = match (fields[column], are_empty[column] == Some(true)) {
                (None, _) => return Ok(default),
                (Some(""), true) if has_field => return Ok(default),
                (Some(""), _) => "is missing".to_owned(),
                (Some(_), true) => "is given here, and is missing in the first row".to_owned(),
                (Some(field), _) => match number_in(field, column) {
                    Some(number) => return Ok(number),
                    None => format!("is {}, which is not a whole number", quoted(field)),
                },
            };
            Err(line.error(format_args!("{} {problem}", COLUMNS[column])))
        };
        let position = [value(0, 0)?, value(1, 0)?, value(2, 0)?];
        let state = value(STATE, 1)?;
        match u8::try_from(state) {
            Ok(0) => Ok(()),
            Ok(state) => visit(line, Cell { position, state }),
            Err(_) => Err(line.error(format_args!("the state {state} is not from 0 to 255"))),
        }
    })
}

/// Reads a field. A state may also be `TRUE`, `FALSE` or a mark.
fn number_in(field: &str, column: usize) -> Option<i64> {
    let is_word = || column == STATE && !is_number(field);
    whole_number(field).or_else(|| state_of(field).filter(|_| is_word()).map(i64::from))
}
