//! Reads Life 1.05 (blocks of `.` and `*`) and Life 1.06 (one `x y` a line).

use life::{ALIVE, Dimensions, PatternBuilder, Position};
use scene::{Draft, Options, Placement};

use crate::FormatError;
use crate::patterns::common::{Metadata, StatedRule, truncation};
use crate::text::{Line, lines, quoted};
use crate::text_head::TextHead;

/// Whether the text is Life 1.05 that has lost its first line.
pub fn has_placed_pictures(head: &TextHead) -> bool {
    let is_row = |line: &Line| line.text.chars().all(|mark| state_of(mark).is_some());
    !head.body.is_empty()
        && head.body.iter().all(is_row)
        && lines(head.whole_text).any(|line| line.tagged("#P").is_some())
}

pub fn read(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let mut builder = PatternBuilder::default();
    let mut next_row = [0; 3];
    let mut rule = None;
    let mut metadata = Metadata::default();
    for line in lines(text).filter(|line| !line.text.is_empty()) {
        if let Some(place) = line.after("#P") {
            next_row = if place.is_empty() {
                [0; 3]
            } else {
                position(line, place)?
            };
        } else if let Some(text) = line.after("#R") {
            rule = Some(Line { text, ..line });
        } else if line.after("#N") == Some("") {
            rule = Some(Line {
                text: "Life",
                ..line
            });
        } else if let Some(comment) = line.tagged("#D") {
            metadata.add_labelled(comment);
        } else if line.after("#Life").is_some() {
            continue;
        } else if line.text.starts_with('#') {
            metadata.add_tagged(line);
        } else if line
            .text
            .starts_with(|c: char| c.is_ascii_digit() || c == '-' || c == '+')
        {
            builder
                .push_run(position(line, line.text)?, 1, ALIVE)
                .map_err(|error| line.error(error))?;
        } else {
            push_picture_row(&mut builder, line, next_row)?;
            next_row[1] = next_row[1].saturating_add(1);
        }
    }
    let stated = StatedRule::parse(rule, Dimensions::Two, options)?;
    stated.check_golly_birth_on_zero(0, options)?;
    let pattern = builder.finish();
    let last = lines(text).filter(|line| !line.text.is_empty()).last();
    let notice = match last.and_then(|line| line.after("#P")) {
        Some(_) => Some(truncation::notice("its last block has no rows")),
        None => truncation::notice_if_empty(pattern.population().total()),
    };
    let notices = Vec::from_iter(notice);
    Ok(metadata.apply_to(stated.draft(pattern, Placement::Preferred, notices)))
}

fn state_of(mark: char) -> Option<u8> {
    match mark {
        '.' => Some(0),
        'O' | 'o' | '*' | 'X' | 'x' => Some(ALIVE),
        _ => None,
    }
}

fn push_picture_row(
    builder: &mut PatternBuilder,
    line: Line,
    start: Position,
) -> Result<(), FormatError> {
    let state = |mark| {
        state_of(mark).ok_or_else(|| {
            line.error(format_args!(
                "{mark:?} is not a cell: use . for an empty one, and * for a live one"
            ))
        })
    };
    let states: Vec<_> = line.text.chars().map(state).collect::<Result<_, _>>()?;
    builder
        .push_row(start, &states)
        .map_err(|error| line.error(error))
}

fn position(line: Line, text: &str) -> Result<Position, FormatError> {
    let mut numbers = text.split_whitespace().map(str::parse);
    match (numbers.next(), numbers.next(), numbers.next()) {
        (Some(Ok(x)), Some(Ok(y)), None) => Ok([x, y, 0]),
        _ => Err(line.error(format_args!(
            "{} is not a position: write two whole numbers, x and y",
            quoted(text)
        ))),
    }
}
