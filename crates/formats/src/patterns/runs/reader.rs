//! Parses run-length encoded cells.

use std::io::BufRead;

use life::{Dimensions, Pattern, PatternBuilder, PatternError, Position};

use super::LETTERS;
use crate::FormatError;
use crate::patterns::common::{StateError, StatedRule};
use crate::text::Line;

const SHORT_RUN: usize = 16;

#[derive(Debug, thiserror::Error)]
enum RunError {
    #[error("a count is too large")]
    CountTooLarge,
    #[error("{0:?} is not a cell: states are b, o, . and the capitals A to X")]
    NotACell(char),
    #[error("{0:?} does not belong among the cells, which are b, o, $, counts and state letters")]
    Stray(char),
    #[error(
        "B beside A or . means state 2, and the rule has only states 0 and 1: give the rule that the pattern is for"
    )]
    CapitalB,
    #[error(transparent)]
    State(#[from] StateError),
    #[error(transparent)]
    Pattern(#[from] PatternError),
}

impl RunError {
    fn at(self, line: Line) -> FormatError {
        match self {
            Self::State(error) => FormatError::from(error).at_line(line.number),
            other => line.error(other),
        }
    }
}

pub struct Body<'t> {
    pub pattern: Pattern,
    /// The text after the closing `!` on its line, or `None` if there is no `!`.
    pub rest: Option<&'t str>,
}

/// Reads runs line by line. A count or a two-letter state may be split between lines.
pub struct Reader<'a> {
    rule: &'a StatedRule,
    dimensions: Dimensions,
    corner: Position,
    next: Position,
    /// A buffer for the states of short runs, starting at `next`, which are passed to the builder together.
    short_runs: [u8; 256],
    buffered: usize,
    count: Option<u64>,
    prefix: Option<u8>,
    /// Whether `B` was read as `b`. A file that also has the letters of multi-state rules is then ambiguous.
    saw_capital_b: bool,
    saw_state_letter: bool,
    is_closed: bool,
    builder: PatternBuilder,
}

impl<'a> Reader<'a> {
    pub fn new(rule: &'a StatedRule, dimensions: Dimensions, corner: Position) -> Self {
        Self {
            rule,
            dimensions,
            corner,
            next: corner,
            short_runs: [0; 256],
            buffered: 0,
            count: None,
            prefix: None,
            saw_capital_b: false,
            saw_state_letter: false,
            is_closed: false,
            builder: PatternBuilder::default(),
        }
    }

    /// Reads the cells up to `!`, and leaves the later lines in `lines`.
    pub fn read<'t>(
        mut self,
        lines: impl Iterator<Item = Line<'t>>,
    ) -> Result<Body<'t>, FormatError> {
        let mut last = Line {
            number: 1,
            text: "",
        };
        for line in lines.filter(|line| !line.text.is_empty() && !line.text.starts_with('#')) {
            last = line;
            self.read_line(line.text)
                .and_then(|()| self.flush())
                .map_err(|error| error.at(line))?;
            if self.is_closed {
                return Ok(Body {
                    pattern: self.builder.finish(),
                    rest: line.text.split_once('!').map(|(_, rest)| rest),
                });
            }
        }
        self.end_prefix()
            .and_then(|()| self.flush())
            .map_err(|error| error.at(last))?;
        if let Some(count) = self.count {
            return Err(last.error(format_args!("it is cut off after the count {count}")));
        }
        Ok(Body {
            pattern: self.builder.finish(),
            rest: None,
        })
    }

    /// Reads the cells up to `!` from a stream, for runs that are too long to hold as one string.
    pub fn read_stream(mut self, runs: &mut dyn BufRead) -> Result<Body<'static>, FormatError> {
        while !self.is_closed {
            let piece = runs.fill_buf()?;
            let length = piece.len();
            if length == 0 {
                break;
            }
            let line = Line {
                number: 1,
                text: &String::from_utf8_lossy(piece),
            };
            self.read_line(line.text)
                .and_then(|()| self.flush())
                .map_err(|error| error.at(line))?;
            runs.consume(length);
        }
        Ok(Body {
            rest: self.is_closed.then_some(""),
            pattern: self.builder.finish(),
        })
    }

    fn read_line(&mut self, text: &str) -> Result<(), RunError> {
        let has_two_states = self.rule.states() == 2 && !self.rule.is_history;
        for character in text.chars() {
            if self.prefix.is_some() && !matches!(character, 'A'..='X') {
                self.end_prefix()?;
            }
            match character {
                '0'..='9' => {
                    let digit = u64::from(character) - u64::from('0');
                    let count = self
                        .count
                        .unwrap_or(0)
                        .checked_mul(10)
                        .and_then(|count| count.checked_add(digit));
                    self.count = Some(
                        count
                            .filter(|&count| count <= i64::MAX as u64)
                            .ok_or(RunError::CountTooLarge)?,
                    );
                }
                'b' | 'o' => self.run(u8::from(character == 'o'))?,
                'B' | 'O' | 'A' | '.' if has_two_states && self.prefix.is_none() => {
                    self.two_state_letter(character)?
                }
                'X' | 'Y' | 'Z' if has_two_states && self.saw_capital_b => self.run(1)?,
                '.' => self.run(0)?,
                'A'..='X' => {
                    let high = self
                        .prefix
                        .take()
                        .map_or(0, |prefix| LETTERS * u16::from(prefix - b'o'));
                    self.run(
                        self.rule
                            .translate(high + u16::from(character as u8 - b'A') + 1)?,
                    )?;
                }
                'p'..='y' => self.prefix = Some(character as u8),
                'z' => self.run(1)?,
                '$' => self.advance(1)?,
                '/' if self.dimensions == Dimensions::Three => self.advance(2)?,
                '!' => {
                    self.is_closed = true;
                    break;
                }
                _ if character.is_whitespace() => {}
                'a'..='n' => return Err(RunError::NotACell(character)),
                _ => return Err(RunError::Stray(character)),
            }
        }
        Ok(())
    }

    fn two_state_letter(&mut self, letter: char) -> Result<(), RunError> {
        match letter {
            'B' => self.saw_capital_b = true,
            'A' | '.' => self.saw_state_letter = true,
            _ => {}
        }
        if self.saw_capital_b && self.saw_state_letter {
            return Err(RunError::CapitalB);
        }
        self.run(u8::from(matches!(letter, 'A' | 'O')))
    }

    /// Reads a prefix with no state letter after it as a live cell, since glider syntheses mark cells that way.
    fn end_prefix(&mut self) -> Result<(), RunError> {
        self.prefix.take().map_or(Ok(()), |_| self.run(1))
    }

    #[inline]
    fn run(&mut self, state: u8) -> Result<(), RunError> {
        let length = self.count.take().unwrap_or(1);
        if length > SHORT_RUN as u64 || self.buffered + SHORT_RUN > self.short_runs.len() {
            return self.long_run(state, length);
        }
        // Filling a fixed length compiles to one store. The next run overwrites the excess.
        self.short_runs[self.buffered..][..SHORT_RUN].fill(state);
        self.buffered += length as usize;
        Ok(())
    }

    fn long_run(&mut self, state: u8, length: u64) -> Result<(), RunError> {
        self.flush()?;
        self.builder.push_run(self.next, length, state)?;
        self.next[0] = self.next[0].saturating_add_unsigned(length);
        Ok(())
    }

    fn flush(&mut self) -> Result<(), RunError> {
        let length = std::mem::take(&mut self.buffered);
        self.builder
            .push_row(self.next, &self.short_runs[..length])?;
        self.next[0] = self.next[0].saturating_add(length as i64);
        Ok(())
    }

    /// Moves to a later row or layer.
    fn advance(&mut self, axis: usize) -> Result<(), RunError> {
        self.flush()?;
        self.next[axis] = self.next[axis].saturating_add_unsigned(self.count.take().unwrap_or(1));
        self.next[..axis].copy_from_slice(&self.corner[..axis]);
        Ok(())
    }
}
