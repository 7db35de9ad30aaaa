//! Decides which of a picture's marks stands for an empty cell. A mark is any character that is not blank.

use std::cmp::Reverse;
use std::mem::replace;

/// The marks of the plaintext format. A picture may mix these, though it otherwise has at most two marks.
const PLAINTEXT: &str = ".Oo*Xx";

/// Groups of marks, the most likely to be empty first. Between two marks, the one in the earlier group is empty.
const BY_EMPTINESS: [&str; 5] = [
    ".·∙⋅_-–—0~,'`➖…",
    "⬜□◻◽▫▢☐░○◯◦⚪🤍bF",
    "⬛⚫🖤",
    "oO",
    "#*Xx@%+1T■◼◾▪█▓▒▀▄●•🟥🟧🟨🟩🟦🟪🟫",
];

/// The variation selectors that may follow an emoji.
pub const SELECTORS: [char; 2] = ['\u{fe0e}', '\u{fe0f}'];

/// No picture has this many distinct marks, so counting can stop here.
const TOO_MANY_MARKS: usize = 8;

fn emptiness_rank(mark: char) -> Option<usize> {
    BY_EMPTINESS.iter().position(|group| group.contains(mark))
}

pub fn is_usual_mark(mark: char) -> bool {
    emptiness_rank(mark).is_some()
}

pub fn is_surely_empty(mark: char) -> bool {
    BY_EMPTINESS[0].contains(mark)
}

pub fn are_one_drawing(marks: &[char]) -> bool {
    marks.len() <= 2 || marks.iter().all(|&mark| PLAINTEXT.contains(mark))
}

fn is_mark(character: &char) -> bool {
    !character.is_whitespace() && !SELECTORS.contains(character)
}

pub fn marks_of(row: &str) -> impl Iterator<Item = char> {
    row.chars().filter(is_mark)
}

/// Lists a row's distinct marks in the order that they appear.
pub fn distinct_marks(row: &str) -> Vec<char> {
    // A lookup table drops repeated ASCII, several times as fast as a search does.
    let mut is_seen = [false; 128];
    let is_new = |&it: &char| !it.is_ascii() || !replace(&mut is_seen[it as usize], true);
    let mut found = Vec::new();
    for mark in row.chars().filter(is_new).filter(is_mark) {
        if !found.contains(&mark) && found.len() < TOO_MANY_MARKS {
            found.push(mark);
        }
    }
    found
}

/// Returns the mark of an empty cell, or `None` if blanks are the empty cells.
pub fn empty_mark(rows: &[String], marks: &[char]) -> Option<char> {
    let differs = |(a, b): (char, char)| a.is_whitespace() != b.is_whitespace();
    let has_own_blanks = |row: &String| row.chars().zip(rows[0].chars()).any(differs);
    let count = |mark| rows.iter().flat_map(|row| row.matches(mark)).count();
    match *marks {
        [a, b] | [b, a] if is_surely_empty(a) && !is_surely_empty(b) => Some(a),
        [_, _] => marks.iter().copied().min_by_key(|&mark| {
            let rank = emptiness_rank(mark).unwrap_or(BY_EMPTINESS.len() - 1);
            (!fills_border(rows, mark), rank, Reverse(count(mark)))
        }),
        [only] => (is_surely_empty(only) && !rows.iter().any(has_own_blanks)).then_some(only),
        _ => marks.contains(&'.').then_some('.'),
    }
}

/// Whether a mark is all around a picture, as black is in a dark chat. A picture under 4x4 may just be a ring.
fn fills_border(rows: &[String], mark: char) -> bool {
    let [top, _, _, .., bottom] = rows else {
        return false;
    };
    let ends = |row| [marks_of(row).next(), marks_of(row).last()];
    let ends = rows.iter().flat_map(|row| ends(row));
    let mut border = marks_of(top).chain(marks_of(bottom)).chain(ends.flatten());
    marks_of(top).count() >= 4 && border.all(|it| it == mark)
}
