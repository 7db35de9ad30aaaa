//! Plaintext (`.cells`): a picture in `.` and `O`, with no rule and no position.

use std::io::{self, Read, Write};

use super::left_out::left_out;
use crate::formats::opening::Opening;
use crate::formats::text::{Line, lines};
use crate::formats::{Export, FormatError};
use crate::life::{ALIVE, Dimensions, Pattern, PatternBuilder, Position, subtract};
use crate::scene::{Draft, Options, Placement};

/// Every empty cell takes a character, so a sparse pattern can be vast.
const MAX_AREA: i64 = 100_000_000;

fn is_picture_row(line: &Line) -> bool {
    line.text
        .bytes()
        .all(|character| b".*OoXx".contains(&character))
}

pub fn starts_as_picture(opening: &Opening) -> bool {
    opening.body.first().is_some_and(is_picture_row)
}

pub fn is_all_picture(opening: &Opening) -> bool {
    starts_as_picture(opening) && opening.body.iter().all(is_picture_row)
}

pub fn read(text: &str, _: &Options) -> Result<Draft, FormatError> {
    let mut builder = PatternBuilder::default();
    let mut title = "";
    let mut y = 0;
    for line in lines(text).skip_while(|line| line.text.is_empty()) {
        if line.text.starts_with(['!', '#']) {
            title = line.after("!Name:").unwrap_or(title);
        } else {
            push_picture_row(&mut builder, line, [0, y, 0])?;
            y += 1;
        }
    }
    Ok(Draft {
        title: title.to_owned(),
        ..Draft::of_pattern(
            builder.finish(),
            Some(Dimensions::Two),
            Placement::Free(None),
        )
    })
}

pub fn push_picture_row(
    builder: &mut PatternBuilder,
    line: Line,
    start: Position,
) -> Result<(), FormatError> {
    let state = |character| match character {
        '.' => Ok(0),
        'O' | 'o' | '*' | 'X' | 'x' => Ok(ALIVE),
        _ => Err(line.error(format_args!(
            "{character:?} is not a cell: use . for an empty one, and O or * for a live one"
        ))),
    };
    let states = line
        .text
        .chars()
        .map(state)
        .collect::<Result<Vec<_>, _>>()?;
    builder
        .push_row(start, &states)
        .map_err(|error| line.error(error))
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let pattern = Pattern::from_cells(
        export
            .universe
            .pattern()?
            .cells()
            .filter(|cell| cell.state == ALIVE),
    )?;
    let (corner, [width, height, _]) = pattern
        .bounds()
        .map_or(([0; 3], [1; 3]), |bounds| (bounds.min, bounds.sides()));
    if width.saturating_mul(height) > MAX_AREA {
        return Err(FormatError::Whole(format!(
            "a pattern of {width}x{height} is too large for plaintext, whose limit is {MAX_AREA} cells: use .rle"
        )));
    }
    writeln!(out, "!Name: {}", export.title)?;
    let mut cells = pattern
        .cells()
        .map(|cell| subtract(cell.position, corner))
        .peekable();
    for y in 0..height {
        let mut column = 0;
        while let Some([x, ..]) = cells.next_if(|position| position[1] == y) {
            io::copy(&mut io::repeat(b'.').take((x - column) as u64), out)?;
            out.write_all(b"O")?;
            column = x + 1;
        }
        out.write_all(if column == 0 { b".\n" } else { b"\n" })?;
    }
    let universe = export.universe;
    Ok(left_out(
        "Plaintext",
        universe,
        [
            (corner != [0; 3], "the position"),
            (universe.population().fading > 0, "the fading cells"),
        ],
    ))
}
