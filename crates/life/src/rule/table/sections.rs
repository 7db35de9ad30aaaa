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

    pub fn number(
        self,
        word: &str,
        what: &str,
        allowed: RangeInclusive<usize>,
    ) -> Result<usize, TableError> {
        let number = word.parse().ok().filter(|number| allowed.contains(number));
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

pub(super) fn split(text: &str) -> Vec<Section<'_>> {
    let mut sections = Vec::<Section>::new();
    for (number, line) in (1..).zip(text.lines()) {
        let text = line.split('#').next().unwrap_or_default().trim();
        let mut words = text.split_whitespace();
        match (words.next(), sections.last_mut()) {
            (Some(title), _) if title.starts_with('@') => sections.push(Section {
                title,
                argument: words.next().unwrap_or_default(),
                lines: Vec::new(),
            }),
            (Some(_), Some(section)) => section.lines.push(Line { number, text }),
            _ => {}
        }
    }
    sections
}
