//! Splits a `.rule` file into its sections, and drops its comments.

use std::ops::RangeInclusive;

use super::TableError;

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    number: usize,
    pub text: &'a str,
}

impl<'a> Line<'a> {
    pub fn error(self, problem: impl Into<String>) -> TableError {
        TableError {
            line: Some(self.number),
            problem: problem.into(),
        }
    }

    pub fn words(self) -> impl Iterator<Item = &'a str> {
        let words = self
            .text
            .split(|c: char| c.is_whitespace() || ",={}:".contains(c));
        words.filter(|word| !word.is_empty())
    }

    /// Parses the number that starts `word`. As in Golly, a slip after it is ignored, such as the bracket of `{0,1]`.
    pub fn number(
        self,
        word: &str,
        what: &str,
        allowed: RangeInclusive<usize>,
    ) -> Result<usize, TableError> {
        let unsigned = word.strip_prefix('+').unwrap_or(word);
        let digits = unsigned.split(|c: char| !c.is_ascii_digit()).next();
        let number = digits.and_then(|digits| digits.parse().ok());
        let number = number.filter(|number| allowed.contains(number));
        number.ok_or_else(|| {
            let [least, most] = [allowed.start(), allowed.end()];
            self.error(format!(
                "{:?} is not {what}: use {least} to {most}",
                shortened(word)
            ))
        })
    }
}

pub(super) fn shortened(word: &str) -> &str {
    &word[..word.floor_char_boundary(40)]
}

pub(super) struct Section<'a> {
    /// The section's title, such as `@TABLE`.
    pub title: &'a str,
    /// The word after the title.
    pub argument: &'a str,
    pub lines: Vec<Line<'a>>,
}

impl Section<'_> {
    pub fn text(&self) -> String {
        let lines = self.lines.iter().map(|line| line.text);
        let parts = std::iter::once(self.title).chain(lines);
        parts.flat_map(|line| [line, "\n"]).collect()
    }
}

/// Splits a file into sections. An old `.table` or `.tree` file is one section with no title, and `name` names its rule.
pub(super) fn split<'a>(text: &'a str, name: &'a str) -> Vec<Section<'a>> {
    let section = |title, argument| Section {
        title,
        argument,
        lines: Vec::new(),
    };
    let has_line = |start| {
        text.lines()
            .any(|line| line.trim_start().starts_with(start))
    };
    let mut sections = match (has_line("@"), has_line("num_states")) {
        (true, _) => Vec::new(),
        (false, true) => vec![section("@RULE", name), section("@TREE", "")],
        (false, false) => vec![section("@RULE", name), section("@TABLE", "")],
    };
    for (number, line) in (1..).zip(text.lines()) {
        let text = line.split('#').next().unwrap_or_default().trim();
        let mut words = text.split_whitespace();
        match (words.next(), sections.last_mut()) {
            (Some(title), _) if title.starts_with('@') => {
                sections.push(section(title, words.next().unwrap_or_default()))
            }
            (Some(_), Some(last)) => last.lines.push(Line { number, text }),
            _ => {}
        }
    }
    sections
}
