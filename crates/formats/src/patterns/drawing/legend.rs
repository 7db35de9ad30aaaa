//! Decides which of a drawing's marks stands for an empty cell. A mark is any character that is not blank.

use super::rows::{Rows, characters, distinct, distinct_marks, marks_of};
use crate::FormatError;

/// The marks of the plaintext format. A drawing may mix these, though it otherwise has at most two marks.
const PLAINTEXT: &str = ".Oo*Xx";

const SURELY_EMPTY: &str = ".·∙⋅_-–—0~,'`➖";

const HALF_BLOCKS: [char; 2] = ['▀', '▄'];

/// Groups of marks, the most likely to be empty first. Between two marks, the one in the earlier group is empty.
const BY_EMPTINESS: [&str; 5] = [
    SURELY_EMPTY,
    "⬜□◻◽▫▢☐░○◯◦⚪🤍bF",
    "⬛⚫🖤",
    "oO",
    "#*Xx@+1T■◼◾▪█▓▒▀▄●•🟥🟧🟨🟩🟦🟪🟫",
];

fn emptiness_rank(mark: char) -> Option<usize> {
    BY_EMPTINESS.iter().position(|group| group.contains(mark))
}

pub(super) fn is_usual_mark(mark: char) -> bool {
    emptiness_rank(mark).is_some()
}

pub(super) fn is_surely_empty(mark: char) -> bool {
    SURELY_EMPTY.contains(mark)
}

fn are_one_drawing(marks: &[char]) -> bool {
    marks.len() <= 2 || marks.iter().all(|&mark| PLAINTEXT.contains(mark))
}

pub(super) struct Legend {
    pub marks: Vec<char>,
    /// The mark of an empty cell, or `None` if blanks are the empty cells.
    pub empty: Option<char>,
    /// A notice for the user, if the empty mark was a guess.
    pub notice: Option<String>,
}

impl Legend {
    pub fn of(rows: &Rows) -> Result<Self, FormatError> {
        let marks = distinct(rows.rows().flat_map(|line| distinct_marks(line.text)));
        if let Some(count) = (3..=marks.len()).find(|&count| !are_one_drawing(&marks[..count])) {
            return Err(stray_mark(rows, &marks[..count]));
        }
        if marks.iter().any(|mark| HALF_BLOCKS.contains(mark)) {
            let problem =
                "it is drawn in half blocks, two rows to a line: give each row a line of its own";
            return Err(FormatError::new(problem));
        }
        let (empty, notice) = match marks[..] {
            [first, second] => {
                let [empty, alive] = empty_and_alive(rows, [first, second]);
                let is_plain = is_surely_empty(empty) && !is_surely_empty(alive);
                let notice = format!("{alive:?} is read as alive, and {empty:?} as empty.");
                (Some(empty), (!is_plain).then_some(notice))
            }
            [only] => (
                Some(only).filter(|&mark| is_surely_empty(mark) && !has_blank_cells(rows)),
                None,
            ),
            _ => (marks.contains(&'.').then_some('.'), None),
        };
        Ok(Self {
            marks,
            empty,
            notice,
        })
    }
}

/// Returns the error for a drawing in which the last of `marks` is one too many.
fn stray_mark(rows: &Rows, marks: &[char]) -> FormatError {
    let stray = marks[marks.len() - 1];
    let problem = format!(
        "{stray:?} is not a cell: a picture has two marks, and this one is drawn with {:?} and {:?}",
        marks[0], marks[1]
    );
    match rows.rows().find(|line| line.text.contains(stray)) {
        Some(line) => line.error(problem),
        None => FormatError::new(problem),
    }
}

/// Whether the rows differ in where their blanks are, which means that blanks are cells.
fn has_blank_cells(rows: &Rows) -> bool {
    let blanks = |text: &str| {
        characters(text)
            .map(char::is_whitespace)
            .collect::<Vec<_>>()
    };
    let mut filled = rows.rows().filter(|line| !line.text.is_empty());
    let first = filled
        .next()
        .map(|line| blanks(line.text))
        .unwrap_or_default();
    filled.any(|line| blanks(line.text).iter().zip(&first).any(|(a, b)| a != b))
}

fn empty_and_alive(rows: &Rows, mut marks: [char; 2]) -> [char; 2] {
    match marks.map(is_surely_empty) {
        [true, false] => return marks,
        [false, true] => return [marks[1], marks[0]],
        _ => {}
    }
    let count = |wanted: char| {
        let all = rows.rows().flat_map(|line| marks_of(line.text));
        all.filter(|&mark| mark == wanted).count()
    };
    let frame = frame_mark(rows);
    marks.sort_by_cached_key(|&mark| {
        let rank = emptiness_rank(mark).unwrap_or(BY_EMPTINESS.len() - 1);
        (frame != Some(mark), rank, std::cmp::Reverse(count(mark)))
    });
    marks
}

/// Returns the mark that fills the whole border, as black does in a dark chat. A drawing under 4x4 has no frame, since
/// it may just be a ring.
fn frame_mark(rows: &Rows) -> Option<char> {
    let filled = rows
        .rows()
        .map(|line| line.text)
        .filter(|text| !text.is_empty());
    let [top, bottom] = [filled.clone().next()?, filled.clone().last()?];
    let ends = filled
        .clone()
        .flat_map(|text| [marks_of(text).next(), marks_of(text).last()]);
    let is_large = filled.count() >= 4 && marks_of(top).count() >= 4;
    match distinct(marks_of(top).chain(marks_of(bottom)).chain(ends.flatten()))[..] {
        [mark] if is_large => Some(mark),
        _ => None,
    }
}
