//! Writes plaintext (`.cells`): a picture in `.` and `O`, with no rule and no position.

use std::convert::Infallible;
use std::io::{self, Read, Write};

use life::{ALIVE, BitPlanes, Bounds, subtract};

use crate::patterns::common::{metadata, omission_notice};
use crate::{Export, FormatError};

/// The comment that gives the number of live cells, by which a reader can tell that a file is cut off.
pub const POPULATION: &str = "!Population:";

/// The largest bounding box, in cells. Every empty cell takes a character, so a sparse pattern could make a vast file.
const MAX_AREA: i64 = 100_000_000;

/// The most rows of a picture or a matrix in text, which are all held in memory as it is read.
pub const MAX_ROWS: usize = 4_000_000;

fn live_bounds(cells: &BitPlanes) -> Option<Bounds> {
    if cells.population().fading == 0 {
        return cells.bounds();
    }
    let mut bounds = None;
    let Ok(()) = cells.visit_in_order(|cell| {
        if cell.state == ALIVE {
            bounds = Bounds::around(bounds.into_iter().chain([Bounds::of_cell(cell.position)]));
        }
        Ok::<(), Infallible>(())
    });
    bounds
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let universe = export.universe;
    let cells = export.planes()?;
    let bounds = live_bounds(&cells);
    let corner = bounds.map_or([0; 3], |bounds| bounds.min);
    let [width, height, _] = bounds.map_or([1; 3], Bounds::sides);
    if width.saturating_mul(height) > MAX_AREA || height > MAX_ROWS as i64 {
        return Err(FormatError::new(format!(
            "a pattern of {width}x{height} is too large for plaintext, whose limit is {MAX_AREA} cells in {MAX_ROWS} rows: use .rle"
        )));
    }
    // Readers know the format by a first line that starts with `!`.
    if export.title.is_empty() {
        writeln!(out, "!Name: ")?;
    }
    metadata::write(export, ["!Name: ", "!Author: ", "! "], out)?;
    writeln!(out, "{POPULATION} {}", cells.population().alive)?;
    let end_row =
        |out: &mut dyn Write, column| out.write_all(if column == 0 { b".\n" } else { b"\n" });
    let mut column = 0;
    let mut row = 0;
    cells.visit_in_order(|cell| {
        let [x, y, _] = subtract(cell.position, corner);
        if cell.state != ALIVE {
            return Ok(());
        }
        while row < y {
            end_row(out, column)?;
            column = 0;
            row += 1;
        }
        io::copy(&mut io::repeat(b'.').take((x - column) as u64), out)?;
        column = x + 1;
        out.write_all(b"O")
    })?;
    end_row(out, column)?;
    let higher_states = match universe.rule().states_fade() {
        true => "the fading cells",
        false => "the cells in states past 1",
    };
    Ok(omission_notice(
        "Plaintext",
        universe,
        None,
        [
            (corner != [0; 3], "the position"),
            (cells.population().fading > 0, higher_states),
        ],
    ))
}
