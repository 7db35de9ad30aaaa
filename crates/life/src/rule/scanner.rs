//! A cursor over a rule's text that ignores case and spaces, and makes errors that point into the text.

use std::ops::RangeInclusive;

use super::RuleError;

pub struct Scanner<'a> {
    text: &'a str,
    /// The characters in upper case and without spaces, each with its byte offset in `text`.
    characters: Vec<(usize, char)>,
    pub at: usize,
}

impl<'a> Scanner<'a> {
    pub fn new(text: &'a str) -> Self {
        let plain = |character: char| match character {
            // Web pages typeset ranges with these dashes, and file names use `_` in place of a slash.
            '–' | '−' => '-',
            '_' => '/',
            _ => character.to_ascii_uppercase(),
        };
        let characters = text
            .char_indices()
            .filter(|(_, character)| !character.is_whitespace())
            .map(|(start, character)| (start, plain(character)));
        Self {
            text,
            characters: characters.collect(),
            at: 0,
        }
    }

    pub fn rest(&self) -> impl Iterator<Item = char> {
        self.characters[self.at..].iter().map(|&(_, it)| it)
    }

    pub fn peek(&self) -> Option<char> {
        self.rest().next()
    }

    pub fn is_at_digit(&self) -> bool {
        self.peek().is_some_and(|next| next.is_ascii_digit())
    }

    pub fn eat(&mut self, prefix: &str) -> bool {
        let is_found = self.rest().take(prefix.len()).eq(prefix.chars());
        if is_found {
            self.at += prefix.len();
        }
        is_found
    }

    /// Consumes `prefix` only if a digit follows it.
    pub fn eat_label(&mut self, prefix: &str) -> bool {
        let after = self.rest().nth(prefix.len());
        after.is_some_and(|after| after.is_ascii_digit()) && self.eat(prefix)
    }

    pub fn take_while(&mut self, is_wanted: impl Fn(char) -> bool) -> String {
        let taken: String = self.rest().take_while(|&next| is_wanted(next)).collect();
        self.at += taken.chars().count();
        taken
    }

    pub fn expect(&mut self, prefix: &str, example: &str) -> Result<(), RuleError> {
        if self.eat(prefix) {
            return Ok(());
        }
        Err(self.error_at_next(format!(
            "{prefix:?} is missing: write a rule such as {example}"
        )))
    }

    pub fn expect_end(&mut self, example: &str) -> Result<(), RuleError> {
        let start = self.at;
        if self.take_while(|_| true).is_empty() {
            return Ok(());
        }
        Err(self.quoting(
            start,
            &format!("is not allowed here: write a rule such as {example}"),
        ))
    }

    pub fn number(&mut self, what: &str, allowed: RangeInclusive<i32>) -> Result<i32, RuleError> {
        let start = self.at;
        let digits = self.take_while(|next| next.is_ascii_digit());
        let advice = format!("use {} to {}", allowed.start(), allowed.end());
        match digits.parse() {
            Ok(number) if allowed.contains(&number) => Ok(number),
            _ if digits.is_empty() => {
                Err(self.error_at_next(format!("{what} is missing: {advice}")))
            }
            _ => Err(self.quoting(start, &format!("is not {what}: {advice}"))),
        }
    }

    /// An error that opens by quoting what was read since `start`.
    pub fn quoting(&self, start: usize, problem: &str) -> RuleError {
        let span = self.span(start, self.at);
        let part = &self.text[span.clone()];
        let part = &part[..part.floor_char_boundary(40)];
        RuleError::new(self.text, span, format!("{part:?} {problem}"))
    }

    pub fn error_at_next(&self, problem: impl Into<String>) -> RuleError {
        RuleError::new(self.text, self.span(self.at, self.at + 1), problem)
    }

    fn span(&self, start: usize, end: usize) -> std::ops::Range<usize> {
        let byte = |index: usize| {
            self.characters
                .get(index)
                .map_or(self.text.len(), |it| it.0)
        };
        byte(start)..byte(end)
    }
}
