//! Reads a matrix, which has a field for each cell.

use life::ALIVE;
use scene::{Draft, Options};

use super::fields::{is_tick, state_of};
use super::layers::Rows;
use super::syntax::{Gap, Syntax, Token, is_size};
use super::table::{Table, is_numbering};
use super::{Line, Result};
use crate::patterns::common::FULL_SHADE;
use crate::text::quoted;
use crate::{FormatError, NeededOption};

const NO_CELL: &str = "is not a cell of a matrix, which has 0 and either 1 or one mark";
const MORE_STATES: &str = "is not 0 or 1, so the table must be opened as a matrix, with its rule";

/// Returns the draft, and the matrix's width and height. Unless it `has_states`, a matrix is 0s and 1s, or 0s and 255s.
pub fn read(table: &Table, has_states: bool, options: &Options) -> Result<(Draft, [usize; 2])> {
    // Trimming a line of tabs has removed its last empty fields, so its rows may be short or blank.
    let is_trimmed = table.tokenizer.syntax == Syntax::Delimited('\t');
    let tick = table.first_rows.iter().flatten().find(|it| is_tick(it));
    let size = table.first_rows.get(1).map_or(0, Vec::len).to_string();
    // A heading is sizes that include the width, or the columns' numbers. A short row of states may look like either.
    let is_heading = |row: &[&str]| {
        let has_width = row.contains(&&*size) || (is_trimmed && row.len() == 2);
        let is_short = (has_width && is_size(&row.join(" "))) || row.starts_with(&["0", "1", "2"]);
        (is_short && !has_states && row.len() <= 4) || (row.len() > 4 && is_numbering(row))
    };
    let mut rows = Rows::default();
    rows.counts_blanks = is_trimmed;
    let mut states = Vec::<Vec<u8>>::new();
    let remarks = table.scan(&mut |line, token| {
        let is_titled = states.is_empty() && table.title.is_some();
        match token {
            Token::Gap(gap) => rows.gap(gap),
            Token::Fields(row) if is_titled && row.concat().is_empty() => rows.gap(Gap::Blank),
            Token::Fields(row) if !rows.is_at_top() || !is_heading(row) => {
                rows.add(line)?;
                let width = states.first().map_or(row.len(), Vec::len);
                if row.len() != width && !is_trimmed {
                    let problem = format!("its width is {}, and not {width}", row.len());
                    return Err(line.error(problem));
                }
                rows.has_blank_cells |= is_trimmed && row.contains(&"");
                let state = |field: &&str| state_in(line, field, has_states, tick);
                states.push(row.iter().map(state).collect::<Result<_>>()?);
            }
            Token::Fields(_) if !states.is_empty() => {}
            _ => rows.prose(line),
        }
        Ok(())
    })?;
    let width = states.iter().map(Vec::len).max();
    let width = width.ok_or_else(|| FormatError::new("it has no row of a matrix"))?;
    let draft = remarks.draft(&mut rows, &states, options)?;
    Ok((draft, [width, states.len()]))
}

fn state_in(line: Line, field: &str, has_states: bool, tick: Option<&String>) -> Result<u8> {
    let is_stray = || field != "1" && is_tick(field) && tick.is_some_and(|tick| tick != field);
    let error = match state_of(field).filter(|&state| state == 0 || !is_stray()) {
        Some(state) if has_states || state <= ALIVE => return Ok(state),
        Some(FULL_SHADE) => return Ok(ALIVE),
        Some(state) => FormatError::needing(NeededOption::Matrix, format!("{state} {MORE_STATES}")),
        None => FormatError::new(format!("{} {NO_CELL}", quoted(field))),
    };
    Err(error.at_line(line.number))
}
