//! Reads a drawing in any two marks, or in one mark and blanks.

use super::counted;
use super::legend::Legend;
use super::recognising::cells_among_words;
use super::rows::{Rows, characters, marks_of};
use crate::formats::FormatError;
use crate::formats::patterns::heading::Heading;
use crate::formats::text::{Line, lines};
use crate::life::{Dimensions, Pattern, PatternBuilder, Rule};
use crate::scene::{Draft, Options, Placement};

pub fn read(text: &str, _: &Options) -> Result<Draft, FormatError> {
    let rows = Rows::of(text);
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
        if let Some(line) = cells_among_words(&rows, &legend) {
            return Err(line.error("it has both cells and words: give each row a line of its own"));
        }
        match legend.empty {
            Some(empty) => (with_empty_mark(&rows, empty)?, legend.notice),
            None => with_blanks(&rows)?,
        }
    };
    Ok(heading.onto(Draft {
        rule: lines(text).find_map(labelled_rule),
        notices: notice
            .into_iter()
            .chain(double_spacing_notice(&rows))
            .collect(),
        ..Draft::of_pattern(pattern, Some(Dimensions::Two), Placement::Free(None))
    }))
}

/// A line such as `Rule: B36/S23`, in a comment or in the prose.
fn labelled_rule(line: Line) -> Option<Rule> {
    let text = line.text.trim_start_matches(['!', '#', ' ']);
    let rule = Line { text, ..line }
        .after("Rule")?
        .strip_prefix([':', '='])?;
    Rule::parse(rule, Dimensions::Two).ok()
}

fn double_spacing_notice(rows: &Rows) -> Option<String> {
    let from_first = || {
        rows.rows()
            .skip_while(|line| line.text.is_empty())
            .enumerate()
    };
    let alternates = from_first().all(|(index, line)| line.text.is_empty() == (index % 2 == 1));
    let notice = "Every second line is blank, and is read as a row of empty cells.";
    (alternates && from_first().count() >= 5).then(|| notice.to_owned())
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
