//! Distinguishes a drawing from other text with few distinct characters, such as a word, a ruled line or a closing
//! brace.

use super::dblife;
use super::legend::{Legend, is_surely_empty, is_usual_mark};
use super::rows::{Rows, distinct, marks_of};
use crate::text::Line;
use crate::text_head::TextHead;

/// A single line of these marks among prose is a section break, and not a row of cells.
const ORNAMENTS: [char; 4] = ['*', '#', '+', '@'];

/// Whether the rows are a drawing. Rows among prose need more evidence than rows that stand alone.
fn is_drawing(rows: &Rows, legend: &Legend) -> bool {
    let filled = rows.filled_rows();
    let is_tall = filled.clone().nth(1).is_some();
    let is_wide = filled
        .clone()
        .any(|line| marks_of(line.text).nth(1).is_some());
    let marks = &legend.marks;
    let are_usual = marks.iter().all(|&mark| is_usual_mark(mark));
    if !rows.has_prose {
        let is_number = marks.iter().all(char::is_ascii_digit);
        return !marks.is_empty() && (are_usual || (is_tall && is_wide && !is_number));
    }
    let mut live = filled
        .flat_map(|line| marks_of(line.text))
        .filter(|&mark| !is_surely_empty(mark));
    let has_odd_mark = marks
        .iter()
        .any(|&mark| mark.is_ascii() && !is_usual_mark(mark));
    let is_ornament = !is_tall && marks.iter().any(|mark| ORNAMENTS.contains(mark));
    live.nth(2).is_some() && !has_odd_mark && !is_ornament
}

fn marks_if_drawing(rows: &Rows) -> Option<Vec<char>> {
    let legend = Legend::of(rows).ok()?;
    is_drawing(rows, &legend).then_some(legend.marks)
}

pub fn has_drawing(head: &TextHead) -> bool {
    marks_if_drawing(&Rows::of(head.text)).is_some()
}

/// Whether the text has a drawing that cannot be a table or RLE, whatever the prose around it holds.
pub fn has_unambiguous_drawing(head: &TextHead) -> bool {
    let rows = Rows::of(head.text);
    let is_shared = |mark: &char| mark.is_ascii_digit() || ",;|$!b".contains(*mark);
    let has_tabs = rows.rows().any(|line| line.text.contains('\t'));
    !has_tabs && marks_if_drawing(&rows).is_some_and(|marks| !marks.iter().any(is_shared))
}

/// Whether the text has a drawing that cannot be RLE without a header.
pub fn has_drawing_unlike_runs(head: &TextHead) -> bool {
    let rows = Rows::of(head.text);
    if dblife::has_counts(&rows) {
        let marks = rows.rows().flat_map(|line| marks_of(line.text));
        let marks = distinct(marks.filter(|mark| !mark.is_ascii_digit()));
        return marks.contains(&'.') && marks.iter().all(|&mark| ".Oo*".contains(mark));
    }
    let is_tall = rows.rows().nth(1).is_some();
    let is_of_runs =
        |mark: &char| matches!(mark, '2'..='9' | '$' | '!') || (*mark == 'b' && !is_tall);
    marks_if_drawing(&rows).is_some_and(|marks| !marks.iter().any(is_of_runs))
}

/// Whether the text starts as a drawing and is damaged further down, so that the reader can name the bad line.
pub fn starts_as_drawing(head: &TextHead) -> bool {
    let rows = Rows::of(head.text);
    let first = rows.filled_rows().next();
    let has_cells = first.is_some_and(|line| marks_of(line.text).all(is_usual_mark));
    let is_damaged = |legend: Legend| cells_among_words(&rows, &legend).is_some();
    has_cells && Legend::of(&rows).ok().is_none_or(is_damaged)
}

/// Finds a line beside the drawing that has both words and cells. Skipping it as prose would lose a row.
pub(super) fn cells_among_words<'a>(rows: &Rows<'a>, legend: &Legend) -> Option<Line<'a>> {
    let is_cells = |word: &&str| marks_of(word).all(|mark| legend.marks.contains(&mark));
    let is_row = |words: &[&str]| {
        let marks: Vec<_> = words.iter().flat_map(|word| marks_of(word)).collect();
        let has_live_mark = marks.iter().any(|&mark| Some(mark) != legend.empty);
        words.iter().all(is_cells) && marks.len() > 1 && has_live_mark
    };
    rows.neighbours().find(|line| {
        let words: Vec<_> = line.text.split_whitespace().collect();
        words
            .chunk_by(|a, b| is_cells(a) == is_cells(b))
            .any(is_row)
    })
}
