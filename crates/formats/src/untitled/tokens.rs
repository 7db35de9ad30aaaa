//! The tokenizer, which splits untitled text into rows of cells and the lines between them.

use super::brackets::Brackets;
use super::fields::{FieldSplitter, filled, is_value};
use super::legend::distinct_marks;
use super::list::{Columns, columns_named_in};
use super::remarks::Remarks;
use super::syntax::{Gap, Syntax, has_words, heading, inside_bars, is_prose, is_ruled, is_size};
use super::{Line, Result};

/// A spreadsheet's errors, which start with `#` and are not comments.
const ERRORS: &str = "#N/A #REF! #DIV/0! #VALUE! #NUM! #NAME? #NULL!";

pub enum Token<'a> {
    /// A row of a picture.
    Marks(&'a str),
    /// A row of a table.
    Fields(&'a [&'a str]),
    /// The header of a list of cells.
    Header(Columns),
    /// A line of prose, split into fields if the syntax has any.
    Words(&'a [&'a str]),
    Gap(Gap),
}

/// A function that takes each token in turn, with its line.
pub type Visit<'a, 't> = &'a mut dyn FnMut(Line<'t>, Token) -> Result;

pub struct Tokenizer<'t> {
    pub syntax: Syntax,
    /// The first lines of the text.
    pub sample: &'t [Line<'t>],
    /// Whether the text is the plaintext format, which has all its words in comments.
    pub is_plaintext: bool,
    /// The marks that a picture is drawn with. A line of only these is a row, even if it looks like a comment.
    marks: Vec<char>,
}

impl<'t> Tokenizer<'t> {
    pub fn new(syntax: Syntax, sample: &'t [Line]) -> Self {
        let first = sample.first().map_or("", |line| line.text.trim_start());
        Self {
            syntax,
            sample,
            is_plaintext: first.starts_with('!') && heading(first).is_none(),
            marks: drawn_marks(sample),
        }
    }

    /// Visits the tokens of the sample. It may end inside a quote or a bracket, so an error only stops the visit.
    pub fn scan_sample(&self, mut visit: impl FnMut(Line<'t>, Token)) {
        _ = self.scan(self.sample.iter().copied(), &mut |line, token| {
            visit(line, token);
            Ok(())
        });
    }

    pub fn scan(
        &self,
        lines: impl Iterator<Item = Line<'t>>,
        visit: Visit<'_, 't>,
    ) -> Result<Remarks<'t>> {
        let mut barred = self.sample.iter().filter(|line| line.text.contains('|'));
        let is_markdown = barred.all(|line| inside_bars(line.text).is_some());
        let is_grid = self.syntax == Syntax::Delimited('|');
        let mut remarks = Remarks::default();
        let mut brackets = Brackets::new(self.syntax == Syntax::Quoted);
        let mut splitter = None;
        let mut open_quote = None;
        let [mut has_begun, mut has_size] = [false; 2];
        for mut line in lines {
            let text = line.text.trim_start();
            let is_comment = self.is_comment(text);
            if is_comment {
                remarks.add_comment(line.unindented());
            }
            // Sizes that have a table's delimiter look like one of its rows, so the table's reader decides.
            let is_delimited = || matches!(self.syntax, Syntax::Delimited(it) if text.contains(it));
            // Most lines of a long table start with a number, which no rule, heading or ruled line does.
            let is_other = !matches!(text.as_bytes(), [b'0'..=b'9', ..] | [b'-', b'0'..=b'9', ..]);
            let is_ruled = is_other && self.is_ruled(text);
            match self.syntax {
                _ if is_other && remarks.take_rule(line) && !is_comment => {}
                _ if is_other && let Some(gap) = heading(text) => visit(line, Token::Gap(gap))?,
                _ if text.is_empty() => visit(line, Token::Gap(Gap::Blank))?,
                _ if is_ruled && (!has_begun || is_grid) => {}
                _ if is_comment || is_ruled => visit(line, Token::Gap(Gap::Comment))?,
                _ if self.is_plaintext => visit(line, Token::Marks(line.text))?,
                _ if !has_begun && !has_size && is_size(text) && !is_delimited() => has_size = true,
                Syntax::Array | Syntax::Quoted => has_begun |= brackets.scan(line, visit)?,
                Syntax::Delimited(delimiter) => {
                    if is_grid && is_markdown {
                        line.text = inside_bars(text).unwrap_or(line.text);
                    }
                    let splitter = splitter.get_or_insert_with(|| FieldSplitter::new(delimiter));
                    let Some(mut fields) = splitter.split(line)? else {
                        open_quote.get_or_insert(line);
                        continue;
                    };
                    open_quote = None;
                    fields.retain(|field| delimiter != ' ' || !field.is_empty());
                    let token = table_token(&fields, delimiter, has_begun);
                    has_begun |= !matches!(token, Token::Words(_));
                    visit(line, token)?;
                }
                syntax if let Some(marks) = syntax.marks_in(line.text) => {
                    has_begun = true;
                    visit(line, Token::Marks(&marks))?;
                }
                _ => visit(line, Token::Words(&[]))?,
            }
        }
        let is_open = brackets.finish(visit)?;
        remarks.cut_off = is_open.then(|| "a bracket is never closed".to_owned());
        open_quote.map_or(Ok(remarks), |it| Err(it.error("a quote is never closed")))
    }

    fn is_comment(&self, text: &str) -> bool {
        match text.as_bytes() {
            [b'#', ..] if ERRORS.split(' ').any(|it| text.starts_with(it)) => false,
            [b'#', ..] => !self.marks.contains(&'#') || has_words(text),
            [b'%', ..] | [b'/', b'/' | b'*', ..] => has_words(text),
            _ => text.starts_with('!'),
        }
    }

    fn is_ruled(&self, text: &str) -> bool {
        let is_drawn = || text.chars().all(|it| it == ' ' || self.marks.contains(&it));
        is_ruled(text)
            && match self.syntax {
                Syntax::Framed => inside_bars(text).is_none(),
                syntax => !is_drawn() || (syntax != Syntax::Picture && self.marks.len() > 2),
            }
    }
}

pub fn table_token<'a>(fields: &'a [&'a str], delimiter: char, has_begun: bool) -> Token<'a> {
    if has_begun && fields.first().is_some_and(|it| it.parse::<i32>().is_ok()) {
        return Token::Fields(fields);
    }
    let mut filled = filled(fields);
    let is_row = match (delimiter, has_begun) {
        (' ', false) => fields.len() > 1 && filled.all(is_value),
        (' ', true) => filled.next().is_some_and(is_value),
        _ => filled.clone().any(is_value) || filled.next().is_none(),
    };
    // A long line of words, such as "cells by x and y", is a title and not a header.
    let is_title = delimiter == ' ' && fields.len() > 4 && fields[0].len() > 1;
    match columns_named_in(fields) {
        Some(columns) if !is_title => Token::Header(columns),
        _ if is_row => Token::Fields(fields),
        _ => Token::Words(fields),
    }
}

/// Finds the marks of a picture from those of its rows that cannot be comments or ruled lines.
fn drawn_marks(sample: &[Line]) -> Vec<char> {
    let texts = sample.iter().map(|line| line.text.trim_start());
    let texts = texts.filter(|text| !text.starts_with('!') && heading(text).is_none());
    let is_comment = |text: &str| text.starts_with('#') && has_words(text);
    let rows = texts.clone().filter(|it| !is_comment(it) && !is_prose(it));
    let mut rows = Vec::from_iter(rows);
    rows.drain(..usize::from(rows.first().is_some_and(|it| is_size(it))));
    let is_one_line = |text: &str| is_ruled(text) && distinct_marks(text).len() == 1;
    let is_certain = |text: &&&str| !text.starts_with('#') && !is_one_line(text);
    let certain = rows.iter().filter(is_certain);
    let mut marks = distinct_marks(&String::from_iter(certain.copied()));
    // Solid lines of `#` around a comment, with no other rows, are a banner.
    let is_solid = |text: &&str| text.chars().all(|it| text.starts_with(it));
    let is_banner = texts.clone().any(is_comment)
        && rows.iter().all(is_solid)
        && sample
            .iter()
            .all(|line| !line.text.starts_with([' ', '\t']));
    let has_live_mark = marks.len() > 1 || marks.iter().any(|&mark| "#OoXx*".contains(mark));
    if !has_live_mark && !is_banner && rows.iter().any(|it| it.starts_with('#')) {
        marks.push('#');
    }
    // Among solid rows of the same length, a ruled line is a row of empty cells.
    match marks.len() == 1 && rows.iter().all(|it| it.len() == rows[0].len()) {
        true => distinct_marks(&rows.concat()),
        false => marks,
    }
}
