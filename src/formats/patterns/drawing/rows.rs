//! Finds the rows of a drawing among comments and prose.

use crate::formats::text::{Line, indented_lines};

/// No drawing has this many, so counting can stop.
const TOO_MANY_MARKS: usize = 8;

/// The characters of a row. An emoji may be followed by one that only picks its style.
pub(super) fn characters(text: &str) -> impl Iterator<Item = char> + Clone {
    text.chars()
        .filter(|c| !matches!(c, '\u{fe0e}' | '\u{fe0f}'))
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

fn is_prose(text: &str) -> bool {
    let marks = distinct(marks_of(text));
    let is_unlike_cell = |mark: &&char| mark.is_alphabetic() && !"oOxX".contains(**mark);
    marks.len() > 2 && marks.iter().filter(is_unlike_cell).count() >= 2 && !text.contains('$')
}

/// The lines of a text, told apart.
pub(super) struct Rows<'a> {
    text: &'a str,
    /// The marks that a line may have if it starts with `#` and is a row. Empty if none is.
    hash_row_marks: Vec<char>,
    first_line: usize,
    last_line: usize,
    pub has_prose: bool,
}

impl<'a> Rows<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut rows = Self {
            text,
            hash_row_marks: hash_row_marks(text),
            first_line: 1,
            last_line: usize::MAX,
            has_prose: false,
        };
        let mut first_line = None;
        let mut last_line = 0;
        let mut has_prose = false;
        for line in indented_lines(text).filter(|line| !line.text.is_empty()) {
            let is_comment = rows.is_comment(line);
            if !is_comment && is_prose(line.text) {
                has_prose = true;
                first_line.take_if(|_| last_line == 0);
                continue;
            }
            // In plaintext an empty line after the comments is already a row.
            first_line.get_or_insert(line.number);
            if !is_comment {
                last_line = line.number;
            }
        }
        rows.first_line = first_line.unwrap_or(1);
        rows.last_line = last_line;
        rows.has_prose = has_prose;
        rows
    }

    fn is_comment(&self, line: Line) -> bool {
        match line.text.trim_start().chars().next() {
            Some('!') => true,
            Some('#') => !marks_of(line.text).all(|mark| self.hash_row_marks.contains(&mark)),
            _ => false,
        }
    }

    /// With their indentation. An empty one is a row of empty cells.
    pub fn rows(&self) -> impl Iterator<Item = Line<'a>> + Clone {
        let span = self.first_line..=self.last_line;
        indented_lines(self.text)
            .filter(move |&line| span.contains(&line.number) && !self.is_comment(line))
    }

    pub fn comments(&self) -> impl Iterator<Item = Line<'a>> {
        let comments = indented_lines(self.text).filter(|&line| self.is_comment(line));
        comments.map(Line::unindented)
    }
}

/// `#` draws cells unless the other rows already have a mark for each state, or plaintext's for live.
fn hash_row_marks(text: &str) -> Vec<char> {
    let texts = indented_lines(text).map(|line| line.text.trim_start());
    let plain = texts
        .clone()
        .filter(|text| !text.starts_with(['#', '!']) && !is_prose(text));
    let mut marks = distinct(std::iter::once('#').chain(plain.clone().flat_map(marks_of)));
    let has_hash = plain.clone().any(|text| text.contains('#'));
    if !has_hash && (marks.len() > 2 || marks.iter().any(|&mark| "OoXx*".contains(mark))) {
        return Vec::new();
    }
    if marks.len() == 1 {
        let other_mark = |text: &str| match distinct(marks_of(text))[..] {
            ['#', other] if !other.is_alphabetic() => Some(other),
            _ => None,
        };
        marks.extend(texts.filter_map(other_mark).next());
    }
    marks
}
