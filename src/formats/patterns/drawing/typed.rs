//! Reads a drawing in any two marks, or in one mark and blanks.

use super::counted;
use super::legend::{Legend, is_surely_empty, is_usual_mark};
use super::rows::{Rows, characters, distinct, marks_of};
use crate::formats::FormatError;
use crate::formats::opening::Opening;
use crate::formats::patterns::heading::Heading;
use crate::formats::text::Line;
use crate::life::{Dimensions, Pattern, PatternBuilder};
use crate::scene::{Draft, Options, Placement};

/// A word, a number or a ruled line is made of a few marks too, and must not pass for a pattern.
fn marks_if_drawing(rows: &Rows) -> Option<Vec<char>> {
    let Legend { marks, .. } = Legend::of(rows).ok()?;
    let filled = rows.rows().filter(|line| !line.text.is_empty());
    let is_tall = filled.clone().nth(1).is_some();
    let is_wide = filled
        .clone()
        .any(|line| line.text.chars().nth(1).is_some());
    let has_live_mark = !marks.iter().all(|&mark| is_surely_empty(mark));
    let is_number = marks.iter().all(char::is_ascii_digit);
    let is_drawing = if marks.iter().all(|&mark| is_usual_mark(mark)) {
        has_live_mark || is_tall || !rows.has_prose
    } else {
        is_tall && is_wide && !is_number
    };
    (is_drawing && !marks.is_empty()).then_some(marks)
}

pub fn has_drawing(opening: &Opening) -> bool {
    marks_if_drawing(&Rows::of(opening.start)).is_some()
}

/// One that RLE with no header cannot be.
pub fn has_drawing_unlike_runs(opening: &Opening) -> bool {
    let rows = Rows::of(opening.start);
    if counted::has_counts(&rows) {
        let marks = distinct(
            rows.rows()
                .flat_map(|line| marks_of(line.text))
                .filter(|c| !c.is_ascii_digit()),
        );
        return marks.contains(&'.') && marks.iter().all(|&mark| ".Oo*".contains(mark));
    }
    let is_tall = rows.rows().nth(1).is_some();
    let is_of_runs =
        |mark: &char| matches!(mark, '2'..='9' | '$' | '!') || (*mark == 'b' && !is_tall);
    marks_if_drawing(&rows).is_some_and(|marks| !marks.iter().any(is_of_runs))
}

/// For one that is damaged further down.
pub fn starts_as_drawing(opening: &Opening) -> bool {
    let first = opening.body.first();
    first.is_some_and(|line| marks_of(line.text).all(is_usual_mark))
}

pub fn read(text: &str, _: &Options) -> Result<Draft, FormatError> {
    let rows = Rows::of(text);
    if rows.has_prose && rows.rows().next().is_none() {
        return Err(FormatError::Whole(
            "it has only words, and no cells".to_owned(),
        ));
    }
    let mut heading = Heading::default();
    for line in rows.comments() {
        match line.text.strip_prefix('!') {
            Some(comment) => heading.add_labelled(comment),
            None => heading.add_tagged(line),
        }
    }
    let (pattern, notice) = if counted::has_counts(&rows) {
        (counted::read(&rows)?, None)
    } else {
        let legend = Legend::of(&rows)?;
        match legend.empty {
            Some(empty) => (with_empty_mark(&rows, empty)?, legend.notice),
            None => with_blanks(&rows)?,
        }
    };
    Ok(heading.onto(Draft {
        notices: notice.into_iter().collect(),
        ..Draft::of_pattern(pattern, Some(Dimensions::Two), Placement::Free(None))
    }))
}

/// Blanks are then only indentation, or spaces between the cells.
fn with_empty_mark(rows: &Rows, empty: char) -> Result<Pattern, FormatError> {
    build(rows, |line| {
        let words = line.text.split_whitespace();
        if words.clone().nth(1).is_some()
            && words.clone().any(|word| marks_of(word).nth(1).is_some())
        {
            return Err(line.error(format_args!(
                "it has blanks between only some of its cells: use {empty:?} for every empty one"
            )));
        }
        Ok(marks_of(line.text)
            .map(|mark| u8::from(mark != empty))
            .collect())
    })
}

fn with_blanks(rows: &Rows) -> Result<(Pattern, Option<String>), FormatError> {
    let columns = || {
        rows.rows().flat_map(|line| {
            let marks = characters(line.text).enumerate();
            marks
                .filter(|(_, mark)| !mark.is_whitespace())
                .map(|(column, _)| column)
        })
    };
    let margin = columns().min().unwrap_or(0);
    let is_wide = columns().any(|column| column > margin);
    let is_spaced = is_wide && columns().all(|column| (column - margin) % 2 == 0);
    let pattern = build(rows, |line| {
        let cells = characters(line.text)
            .skip(margin)
            .step_by(if is_spaced { 2 } else { 1 });
        Ok(cells.map(|mark| u8::from(!mark.is_whitespace())).collect())
    })?;
    let notice = "Every second column is blank, so those are read as spaces between the cells. \
        To keep them, draw the empty cells as dots.";
    Ok((pattern, is_spaced.then(|| notice.to_owned())))
}

fn build(
    rows: &Rows,
    states_of: impl Fn(Line) -> Result<Vec<u8>, FormatError>,
) -> Result<Pattern, FormatError> {
    let mut builder = PatternBuilder::default();
    for (y, line) in (0..).zip(rows.rows()) {
        builder
            .push_row([0, y, 0], &states_of(line)?)
            .map_err(|error| line.error(error))?;
    }
    Ok(builder.finish())
}
