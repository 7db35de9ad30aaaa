//! Reads a drawing in any two marks, or in one mark and blanks.

use life::{Dimensions, Pattern, PatternBuilder, Rule};
use scene::{Draft, Options, Placement};

use super::dblife;
use super::detection::cells_among_words;
use super::legend::Legend;
use super::rows::{Rows, characters, marks_of};
use crate::FormatError;
use crate::patterns::common::{Metadata, truncation};
use crate::patterns::plaintext::POPULATION;
use crate::text::{Line, lines};

const BLOCKS: [char; 4] = ['█', '▓', '▒', '░'];

pub fn read(text: &str, _: &Options) -> Result<Draft, FormatError> {
    let rows = Rows::of(text);
    let mut metadata = Metadata::default();
    let mut stated_cells = None;
    for line in rows.comments() {
        if let Some(Ok(cells)) = line.after(POPULATION).map(str::parse::<u64>) {
            stated_cells = Some(cells);
            continue;
        }
        match line.text.strip_prefix('!') {
            Some(comment) => metadata.add_labelled(comment),
            None => metadata.add_tagged(line),
        }
    }
    let (pattern, notice) = if dblife::has_counts(&rows) {
        (dblife::read(&rows)?, None)
    } else {
        let legend = Legend::of(&rows)?;
        if let Some(line) = cells_among_words(&rows, &legend) {
            return Err(line.error("it has both cells and words: give each row a line of its own"));
        }
        let is_doubled = is_doubled(&rows, &legend);
        let (pattern, notice) = match legend.empty {
            Some(empty) => (with_empty_mark(&rows, empty, is_doubled)?, legend.notice),
            None => with_blanks(&rows, is_doubled)?,
        };
        (
            pattern,
            width_notice(&legend.marks, legend.empty, is_doubled).or(notice),
        )
    };
    let cells = pattern.population().total();
    let truncation_sign = match (stated_cells, rows.filled_rows().next()) {
        (Some(stated), _) if cells < stated => {
            Some(format!("it has {cells} of its {stated} cells"))
        }
        (None, None) => Some("it has no rows".to_owned()),
        (None, Some(row)) if cells == 1 && matches!(row.text, "#" | "x") => Some(format!(
            "its only cell is the {:?} that begins other formats",
            row.text
        )),
        _ => None,
    };
    Ok(metadata.apply_to(Draft {
        rule: lines(text).find_map(labelled_rule),
        notices: notice
            .into_iter()
            .chain(double_spacing_notice(&rows))
            .chain(truncation_sign.as_deref().map(truncation::notice))
            .collect(),
        ..Draft::of_pattern(pattern, Some(Dimensions::Two), Placement::Free(None))
    }))
}

/// Parses a line such as `Rule: B36/S23`, in a comment or in the prose.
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

/// Whether each cell is two block characters, as a terminal draws a square. If the rows also come in pairs, the pattern
/// is just thick.
fn is_doubled(rows: &Rows, legend: &Legend) -> bool {
    if !legend.marks.iter().any(|mark| BLOCKS.contains(mark)) {
        return false;
    }
    let margin = margin(rows);
    let has_paired_marks = rows.rows().all(|line| {
        let row: Vec<_> = characters(line.text).skip(margin).collect();
        is_in_pairs(&row)
    });
    let has_cells = |text: &&str| marks_of(text).any(|mark| Some(mark) != legend.empty);
    let texts = rows.rows().map(|line| line.text);
    let with_cells: Vec<_> = texts.filter(has_cells).collect();
    has_paired_marks && !is_in_pairs(&with_cells)
}

fn is_in_pairs<T: PartialEq>(items: &[T]) -> bool {
    let (pairs, rest) = items.as_chunks();
    rest.is_empty() && pairs.iter().all(|[first, second]| first == second)
}

fn width_notice(marks: &[char], empty: Option<char>, is_doubled: bool) -> Option<String> {
    let is_emoji = |&mark: &char| mark >= '\u{1f000}' || "⬛⬜⚫⚪".contains(mark);
    if is_doubled {
        Some("Its blocks come in pairs, so each pair is read as one cell.".to_owned())
    } else if empty.is_none() && marks.iter().any(is_emoji) {
        let notice = "Each blank is read as one cell, though an emoji looks as wide as two. \
            To be sure, draw the empty cells too.";
        Some(notice.to_owned())
    } else {
        None
    }
}

/// Reads a drawing that has a mark for empty cells. Blanks are then only indentation, or spaces between the cells.
fn with_empty_mark(rows: &Rows, empty: char, is_doubled: bool) -> Result<Pattern, FormatError> {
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
            .step_by(if is_doubled { 2 } else { 1 })
            .map(|mark| u8::from(mark != empty))
            .collect())
    })
}

/// Lists the column of every mark.
fn columns<'a>(rows: &'a Rows) -> impl Iterator<Item = usize> + 'a {
    rows.rows().flat_map(|line| {
        let marks = characters(line.text).enumerate();
        marks
            .filter(|(_, mark)| !mark.is_whitespace())
            .map(|(column, _)| column)
    })
}

fn margin(rows: &Rows) -> usize {
    columns(rows).min().unwrap_or(0)
}

fn with_blanks(rows: &Rows, is_doubled: bool) -> Result<(Pattern, Option<String>), FormatError> {
    let margin = margin(rows);
    let is_wide = columns(rows).any(|column| column > margin);
    let is_spaced = is_wide && columns(rows).all(|column| (column - margin).is_multiple_of(2));
    let pattern = build(rows, |line| {
        let cells = characters(line.text)
            .skip(margin)
            .step_by(if is_spaced || is_doubled { 2 } else { 1 });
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
