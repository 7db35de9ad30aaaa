//! Finds the rows of an array in a program's text: the innermost brackets, or else the quoted strings.

use super::fields::{check_width, table_token};
use super::syntax::{Gap, Token, Visit, is_prose};
use super::{Line, Result};

pub const BRACKETS: [char; 6] = ['[', '(', '{', ']', ')', '}'];

/// The ends of a key. A flat list straight after one is a size or a column, and not a row.
const KEY_ENDS: [&str; 3] = ["\":", "':", "shape="];

const TOO_DEEP: &str = "the array is nested more than three deep, and a world has three axes";

#[derive(Default)]
pub struct Brackets<'t> {
    pub rows_are_strings: bool,
    /// The fields of the innermost bracket, while one is open. A row may run over several lines.
    row: Option<Vec<&'t str>>,
    line: Line<'t>,
    /// How many levels of the array are open, and the fewest that have been since the last row.
    depth: i64,
    least_depth: Option<i64>,
    /// A bit for each open bracket, innermost lowest, which is set for a call around a level, as in `array([`.
    calls: u64,
    /// Whether the innermost bracket has held several rows, as in MATLAB, and so is two levels.
    has_rows: bool,
}

impl<'t> Brackets<'t> {
    /// Visits the rows that end on a line, and returns whether the array has begun.
    pub fn scan(&mut self, line: Line<'t>, visit: Visit<'_, 't>) -> Result<bool> {
        self.line = line;
        let signs = ["//", "/*", " # "].map(|sign| line.text.rfind(sign));
        let starts_prose = |&start: &usize| is_prose(&line.text[start..]);
        let comment = signs.into_iter().flatten().find(starts_prose);
        let mut rest = &line.text[..comment.unwrap_or(line.text.len())];
        // Words before a round bracket, as in "Glider (3, 3)", are prose.
        let (before, after) = rest.split_at(rest.find(['[', '{', '(', '=', ':']).unwrap_or(0));
        let is_spaced = before.ends_with(' ') && after.starts_with('(');
        let is_aside = is_spaced && before.starts_with(char::is_alphabetic);
        let has_part = rest.contains(BRACKETS) || (self.depth > 0 && !self.rows_are_strings);
        let mut is_explained = has_part && !is_aside;
        // In YAML, two dashes start an inner list.
        self.end_levels(i64::from(rest.trim_start().starts_with("- - ")));
        let end = rest.len();
        while let Some(character) = rest.chars().next().filter(|_| !is_aside) {
            let mut length = character.len_utf8();
            match character {
                '[' | '(' | '{' => {
                    let before = &line.text[..end - rest.len()];
                    let wraps = rest.starts_with('(') && rest[1..].starts_with(BRACKETS);
                    let is_call = wraps && before.ends_with(char::is_alphanumeric);
                    let is_value = KEY_ENDS.iter().any(|it| before.trim_end().ends_with(it));
                    self.calls = self.calls << 1 | u64::from(is_call);
                    self.depth += i64::from(!is_call);
                    self.row = (!is_value).then(Vec::new);
                    self.has_rows = false;
                }
                ']' | ')' | '}' => {
                    self.end_row(None, visit)?;
                    self.depth = 0.max(self.depth - i64::from(self.calls & 1 == 0));
                    self.calls >>= 1;
                    let has_rows = std::mem::take(&mut self.has_rows);
                    self.end_levels(has_rows.into());
                }
                // MATLAB ends a row with a semicolon, and Julia a layer with three.
                ';' if self.row.is_some() => {
                    self.end_row(Some(Vec::new()), visit)?;
                    self.end_levels(if rest.starts_with(";;") { 2 } else { 0 });
                }
                '"' | '\'' if let Some((string, _)) = rest[1..].split_once(character) => {
                    length = string.len() + 2;
                    if self.rows_are_strings && string.chars().count() > 1 && !is_prose(string) {
                        self.begin_row(self.depth + 1, visit)?;
                        visit(line, Token::Marks(string))?;
                        is_explained = true;
                    }
                    self.push(string)?;
                }
                _ if character.is_whitespace() || ",;".contains(character) => {}
                _ => {
                    let ends_word = |c: char| c.is_whitespace() || "[](){},;".contains(c);
                    length = rest.find(ends_word).unwrap_or(rest.len());
                    self.push(&rest[..length])?;
                }
            }
            rest = &rest[length..];
        }
        // A line ends a row too, unless the row has brackets of its own.
        if self.depth == 1 && self.row.is_some() {
            self.end_row(Some(Vec::new()), visit)?;
        }
        if !is_explained {
            visit(line, Token::Words(&[]))?;
        }
        Ok(self.least_depth.is_some() || self.depth > 0)
    }

    /// Ends the last row, and returns whether a bracket is still open.
    pub fn finish(mut self, visit: Visit<'_, 't>) -> Result<bool> {
        self.end_row(None, visit).map(|()| self.depth > 0)
    }

    /// Notes the present depth, less `unwritten` levels that have ended without brackets of their own.
    fn end_levels(&mut self, unwritten: i64) {
        self.least_depth = self.least_depth.map(|it| it.min(self.depth - unwritten));
    }

    fn push(&mut self, field: &'t str) -> Result {
        if let Some(row) = self.row.as_mut().filter(|_| !self.rows_are_strings) {
            row.push(field);
        }
        check_width(self.line, self.row.as_ref().map_or(0, Vec::len))
    }

    fn end_row(&mut self, next: Option<Vec<&'t str>>, visit: Visit<'_, 't>) -> Result {
        let row = std::mem::replace(&mut self.row, next).unwrap_or_default();
        // Sizes and indices are no rows, as in `int grid[3][3]` and `A(:,:,1)`, and nor are the pairs of an object.
        let is_size = row.len() == 1 && (self.depth <= 1 || self.least_depth.is_none());
        if !row.is_empty() && !is_size && !row.iter().any(|it| it.contains(':')) {
            self.has_rows |= self.row.is_some();
            let token = table_token(&row, ',', true);
            if matches!(token, Token::Fields(_)) {
                self.begin_row(self.depth, visit)?;
            }
            visit(self.line, token)?;
        }
        Ok(())
    }

    /// Starts a layer if a level of the array has ended since the last row. `depth` includes the row's own level.
    fn begin_row(&mut self, depth: i64, visit: Visit<'_, 't>) -> Result {
        match depth - self.least_depth.replace(self.depth).unwrap_or(depth) {
            ..=1 => Ok(()),
            2 => visit(self.line, Token::Gap(Gap::Bracket)),
            _ => Err(self.line.error(TOO_DEEP)),
        }
    }
}
