//! Finds the rows of a drawing among comments and prose.

use std::cell::LazyCell;
use std::iter::{RepeatN, repeat_n};

use crate::text::{Line, indented_lines};

/// No drawing has this many distinct marks, so counting can stop here.
const TOO_MANY_MARKS: usize = 8;

pub(super) fn characters(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars().flat_map(undo_autocorrect)
}

/// Undoes two edits: drops the variation selector after an emoji, and splits an autocorrected ellipsis into three dots.
fn undo_autocorrect(character: char) -> RepeatN<char> {
    match character {
        '\u{fe0e}' | '\u{fe0f}' => repeat_n(character, 0),
        '…' => repeat_n('.', 3),
        _ => repeat_n(character, 1),
    }
}

pub(super) fn marks_of(text: &str) -> impl Iterator<Item = char> {
    characters(text).filter(|c| !c.is_whitespace())
}

pub(super) fn distinct(marks: impl Iterator<Item = char>) -> Vec<char> {
    let mut found = Vec::new();
    for mark in marks {
        if found.len() == TOO_MANY_MARKS {
            break;
        }
        if !found.contains(&mark) {
            found.push(mark);
        }
    }
    found
}

/// Lists a row's distinct marks. Every row is scanned several times, so a lookup table first drops repeated ASCII.
pub(super) fn distinct_marks(text: &str) -> Vec<char> {
    let mut is_seen = [false; 128];
    let firsts = text.chars().filter(|&c| {
        let seen = is_seen.get_mut(c as usize);
        !seen.is_some_and(|seen| std::mem::replace(seen, true))
    });
    distinct(
        firsts
            .flat_map(undo_autocorrect)
            .filter(|c| !c.is_whitespace()),
    )
}

pub(super) fn is_prose(text: &str) -> bool {
    let marks = distinct_marks(text);
    let is_unlike_cell = |mark: &&char| mark.is_alphabetic() && !"oOxX".contains(**mark);
    marks.len() > 2 && marks.iter().filter(is_unlike_cell).count() >= 2 && !text.contains('$')
}

/// Whether a line is a width and a height, which files from programming courses often start with.
fn is_size(text: &str) -> bool {
    let numbers: Option<Vec<u32>> = text
        .split_whitespace()
        .take(3)
        .map(|word| word.parse().ok())
        .collect();
    // A line of only 0s and 1s may be a row of cells.
    numbers.is_some_and(|numbers| numbers.len() == 2) && text.contains(|c| matches!(c, '2'..='9'))
}

/// Returns the mark of a ruled line, which may underline a title or come before a signature.
fn ruler_mark(text: &str) -> Option<char> {
    let text = text.trim();
    let mut marks = ['-', '=', '~', '_'].into_iter();
    marks.find(|&mark| text.len() > 1 && text.chars().all(|c| c == mark))
}

/// A text whose lines are classified as rows of cells, comments or prose.
pub(super) struct Rows<'a> {
    text: &'a str,
    /// The marks allowed in a row of cells that starts with `#`. The list is empty if every such line is a comment.
    hash_row_marks: Vec<char>,
    first_line: usize,
    last_line: usize,
    pub has_prose: bool,
}

impl<'a> Rows<'a> {
    pub fn of(text: &'a str) -> Self {
        let filled = indented_lines(text).filter(|line| !line.text.is_empty());
        // A real plaintext file starts with `!` and has all its words in comments, so other words there are damage.
        let first = filled.clone().next();
        let allows_prose = !first.is_some_and(|line| line.text.trim_start().starts_with('!'));
        let is_words = |text: &str| allows_prose && (is_prose(text) || is_size(text));
        let drawn = filled
            .clone()
            .map(|line| line.text.trim_start())
            .filter(|text| {
                !text.starts_with('!')
                    && !is_prose(text)
                    && !is_size(text)
                    && ruler_mark(text).is_none()
            });
        let drawn_marks = LazyCell::new(|| distinct(drawn.clone().flat_map(distinct_marks)));
        let is_ruler =
            |text: &str| ruler_mark(text).is_some_and(|mark| !drawn_marks.contains(&mark));

        let mut rows = Self {
            text,
            hash_row_marks: hash_row_marks(drawn.clone(), text),
            first_line: 1,
            last_line: 0,
            has_prose: false,
        };
        let mut first_line = None;
        for line in filled {
            let is_comment = rows.is_comment(line);
            if !is_comment && (is_words(line.text) || is_ruler(line.text)) {
                rows.has_prose = true;
                first_line.take_if(|_| rows.last_line == 0);
                continue;
            }
            // In plaintext an empty line after the comments is already a row.
            first_line.get_or_insert(line.number);
            if !is_comment {
                rows.last_line = line.number;
            }
        }
        rows.first_line = first_line.unwrap_or(1);
        rows
    }

    fn is_comment(&self, line: Line) -> bool {
        match line.text.trim_start().chars().next() {
            Some('!') => true,
            Some('#') => !self.is_hash_row(line.text),
            _ => false,
        }
    }

    /// Whether a line that starts with `#` is a row. A row with one stray mark is still a row, and is refused later. A
    /// stray capital makes the line a tag, as in `#C`.
    fn is_hash_row(&self, text: &str) -> bool {
        let mut strays = marks_of(text).filter(|mark| !self.hash_row_marks.contains(mark));
        match (strays.next(), strays.next()) {
            (None, _) => true,
            (Some(stray), None) => !stray.is_uppercase() && marks_of(text).nth(2).is_some(),
            _ => false,
        }
    }

    /// Lists the rows with their indentation. An empty line is a row of empty cells.
    pub fn rows(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        let span = self.first_line..=self.last_line;
        indented_lines(self.text)
            .filter(move |&line| span.contains(&line.number) && !self.is_comment(line))
    }

    pub fn filled_rows(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        self.rows().filter(|line| !line.text.is_empty())
    }

    pub fn comments(&self) -> impl Iterator<Item = Line<'a>> {
        let comments = indented_lines(self.text).filter(|&line| self.is_comment(line));
        comments.map(Line::unindented)
    }

    /// Lists the lines of prose just before the first row and just after the last.
    pub fn neighbours(&self) -> impl Iterator<Item = Line<'a>> {
        let numbers = [self.first_line - 1, self.last_line + 1];
        indented_lines(self.text)
            .filter(move |&line| numbers.contains(&line.number) && !self.is_comment(line))
    }
}

/// Returns the marks allowed in a row that starts with `#`.
///
/// A `#` is a cell unless the other rows already have two marks, or use one of plaintext's marks for a live cell.
fn hash_row_marks<'a>(drawn: impl Iterator<Item = &'a str> + Clone, text: &str) -> Vec<char> {
    if !text.contains('#') {
        return Vec::new();
    }
    let plain = drawn.clone().filter(|text| !text.starts_with('#'));
    // A solid line of `#` among comments, with no other rows, is a banner.
    let has_comment = indented_lines(text).any(|line| {
        line.text.trim_start().starts_with('#') && line.text.contains(char::is_alphabetic)
    });
    let is_solid = |line: Line| !line.text.starts_with(' ') || !line.text.ends_with('#');
    let has_only_hashes = drawn
        .clone()
        .all(|text| text.contains(char::is_alphabetic) || text.chars().all(|c| c == '#'));
    if has_comment && has_only_hashes && indented_lines(text).all(is_solid) {
        return Vec::new();
    }
    let mut marks = distinct(std::iter::once('#').chain(plain.clone().flat_map(distinct_marks)));
    let has_hash = plain.clone().any(|text| text.contains('#'));
    if !has_hash && (marks.len() > 2 || marks.iter().any(|&mark| "OoXx*".contains(mark))) {
        return Vec::new();
    }
    if marks.len() == 1 {
        let other_mark = |text: &str| match distinct_marks(text)[..] {
            ['#', other] if !other.is_alphabetic() => Some(other),
            _ => None,
        };
        marks.extend(drawn.clone().filter_map(other_mark).next());
    }
    marks
}
