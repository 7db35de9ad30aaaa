//! Reads a picture in any two marks, or in one mark and blanks.

use scene::{Draft, Options};

use super::layers::Rows;
use super::legend::{
    SELECTORS, are_one_drawing, distinct_marks, empty_mark, is_surely_empty, marks_of,
};
use super::syntax::{Syntax, Token};
use super::tokenizer::Tokenizer;
use super::{Line, Result};
use crate::text::indented_lines;

const HALF_BLOCKS: &str = "it is drawn in half blocks: give each row a line of its own";
const UNEVEN: &str = "it has blanks between only some of its cells: give every empty cell a mark";
const LOST_ROW: &str = "it has cells, and is not written as the other rows are";

const DOUBLED: &str = "Its blocks come in pairs, so each pair is read as one cell.";
const WIDE_EMOJI: &str = "Each blank is read as one cell, though an emoji looks as wide as two.";
const SPACED: &str = "Its blank columns are read as spaces between the cells, and not as cells.";
const RAGGED: &str = "Its lines of digits differ in length, and each is read as a row of cells.";
const DOUBLE_SPACED: &str = "Every second line is blank, and is read as a row of empty cells.";

pub fn read(text: &str, tokenizer: &Tokenizer, options: &Options) -> Result<Draft> {
    let mut rows = Rows::default();
    rows.counts_blanks = tokenizer.syntax == Syntax::Picture;
    let mut drawn = Vec::new();
    let mut marks = Vec::new();
    // The last line of prose before the rows, and the first after them.
    let mut prose = [Line::default(); 2];
    let mut remarks = tokenizer.scan(indented_lines(text), &mut |line, token| {
        match token {
            Token::Marks(row) => {
                rows.add(line)?;
                // Autocorrect turns three dots into an ellipsis, and an emoji may have a variation selector.
                let row = match row.is_ascii() {
                    true => row.to_owned(),
                    false => row.replace('…', "...").replace(SELECTORS, ""),
                };
                add_marks(&mut marks, &row, line)?;
                drawn.push(row);
            }
            Token::Gap(gap) => rows.gap(gap),
            _ => {
                rows.prose(line);
                if prose[1].number == 0 {
                    prose[usize::from(!drawn.is_empty())] = line;
                }
            }
        }
        Ok(())
    })?;
    let empty = empty_mark(&drawn, &marks);
    let is_uneven = |row: &String| {
        let mut words = row.split_whitespace();
        row.contains(' ') && words.clone().count() > 1 && words.any(|it| it.chars().count() > 1)
    };
    if let Some(y) = empty.and_then(|_| drawn.iter().position(is_uneven)) {
        return Err(rows.places[y].line.error(UNEVEN));
    }
    for (line, row) in prose.iter().zip([rows.places.first(), rows.places.last()]) {
        let is_beside = row.is_some_and(|row| row.line.number.abs_diff(line.number) == 1);
        if is_beside && has_cells(line.text, &marks, empty) {
            return Err(line.error(LOST_ROW));
        }
    }
    let (states, notice) = states_of(&drawn, &marks, empty);
    let count = states.iter().flatten().filter(|&&state| state > 0).count() as u64;
    let lack = |stated| format!("it has {count} of its {stated} cells");
    remarks.cut_off = match (remarks.population, &drawn[..]) {
        (Some(stated), _) => (count < stated).then(|| lack(stated)),
        (_, []) => Some("it has no rows".to_owned()),
        (_, [row]) if row == "#" || row == "x" => Some(format!("{row:?} begins other formats")),
        _ => remarks.cut_off,
    };
    let is_ragged = states.iter().any(|row| row.len() != states[0].len());
    rows.has_blank_cells = empty.is_none() || is_ragged || tokenizer.is_plaintext;
    let mut draft = remarks.draft(&mut rows, &states, options)?;
    draft.notices.extend(notice);
    let is_sparse = drawn.len() > 2 && rows.places.windows(2).all(|it| it[1].y == it[0].y + 2);
    let doubt = (is_ragged && empty == Some('0')).then_some(RAGGED);
    let doubt = doubt.or(is_sparse.then_some(DOUBLE_SPACED));
    draft.notices.extend(doubt.map(str::to_owned));
    Ok(draft)
}

/// Returns the states of each row, with a notice if the marks or their spacing were a guess.
fn states_of(
    drawn: &[String],
    marks: &[char],
    empty: Option<char>,
) -> (Vec<Vec<u8>>, Option<String>) {
    // Blanks are cells only in a picture that has no empty mark. Otherwise they are indentation or spacing.
    let is_cell = |it: &char| empty.is_none() || !it.is_whitespace();
    let state = |it: char| u8::from(!it.is_whitespace() & (Some(it) != empty));
    let indent = |row: &String| row.chars().position(|it| !it.is_whitespace());
    let margin = empty.map_or(drawn.iter().filter_map(indent).min(), |_| None);
    let cells = |row: &String| {
        let mut states = Vec::with_capacity(row.len());
        states.extend(row.chars().filter(is_cell).map(state));
        states.drain(..margin.unwrap_or(0).min(states.len()));
        states
    };
    let mut states = Vec::from_iter(drawn.iter().map(cells));
    // A terminal draws a square as two blocks. If the rows come in pairs too, the pattern is just thick.
    let filled = || Vec::from_iter(states.iter().filter(|row| row.contains(&1)));
    let has_blocks = marks.iter().any(|&mark| "█▓▒░".contains(mark));
    let is_doubled =
        has_blocks && states.iter().all(|it| is_in_pairs(it)) && !is_in_pairs(&filled());
    let has_gaps = |row: &Vec<u8>| row.iter().skip(1).step_by(2).all(|&state| state == 0);
    let is_spaced =
        empty.is_none() && states.iter().any(|it| it.len() > 1) && states.iter().all(has_gaps);
    for row in states.iter_mut().filter(|_| is_doubled || is_spaced) {
        *row = row.iter().copied().step_by(2).collect();
    }
    let is_emoji = |&mark: &char| mark >= '\u{1f000}' || "⬛⬜⚫⚪".contains(mark);
    let notice = match (marks, empty) {
        _ if is_doubled => Some(DOUBLED.to_owned()),
        (_, None) if marks.iter().any(is_emoji) => Some(WIDE_EMOJI.to_owned()),
        (&[a, b], Some(empty)) if is_surely_empty(a) == is_surely_empty(b) => {
            let alive = if a == empty { b } else { a };
            Some(format!(
                "{alive:?} is read as alive, and {empty:?} as empty."
            ))
        }
        _ => is_spaced.then(|| SPACED.to_owned()),
    };
    (states, notice)
}

fn add_marks(marks: &mut Vec<char>, row: &str, line: Line) -> Result {
    for mark in distinct_marks(row) {
        if !marks.contains(&mark) {
            marks.push(mark);
        }
        if "▀▄".contains(mark) {
            return Err(line.error(HALF_BLOCKS));
        } else if !are_one_drawing(marks) {
            let [a, b] = [marks[0], marks[1]];
            let cause = format!("a picture has only two marks, and this one has {a:?} and {b:?}");
            return Err(line.error(format_args!("{mark:?} is not a cell: {cause}")));
        }
    }
    Ok(())
}

/// Whether a line of prose has a row of cells among its words.
fn has_cells(prose: &str, marks: &[char], empty: Option<char>) -> bool {
    let words = Vec::from_iter(prose.split([' ', '\t', '|', '"', '\'', ',']));
    let mut runs = words.split(|word| marks_of(word).any(|mark| !marks.contains(&mark)));
    runs.any(|run| {
        let row = run.concat();
        marks_of(&row).count() > 1 && marks_of(&row).any(|mark| Some(mark) != empty)
    })
}

fn is_in_pairs<T: PartialEq>(items: &[T]) -> bool {
    let (pairs, rest) = items.as_chunks();
    rest.is_empty() && pairs.iter().all(|[first, second]| first == second)
}
