//! The tokenizer, which splits untitled text into rows of cells and the lines between them.

use super::brackets::Brackets;
use super::fields::{FieldSplitter, table_token};
use super::legend::distinct_marks;
use super::remarks::Remarks;
use super::syntax::{
    Gap, Syntax, Token, Visit, has_words, heading, inside_bars, is_prose, is_ruled, is_size,
};
use super::{Line, Result};

/// A spreadsheet's errors, which start with `#` and are not comments.
const ERRORS: &str = "#N/A #REF! #DIV/0! #VALUE! #NUM! #NAME? #NULL!";

pub struct Tokenizer<'t> {
    pub syntax: Syntax,
    /// The first lines of the text.
    sample: &'t [Line<'t>],
    /// Whether the text is the plaintext format, which has all its words in comments.
    pub is_plaintext: bool,
    /// The marks that a picture is drawn with. A line of only these is a row, even if it looks like a comment.
    marks: Vec<char>,
    /// A row from the middle of the sample.
    usual_row: &'t str,
}

impl<'t> Tokenizer<'t> {
    pub fn new(syntax: Syntax, sample: &'t [Line<'t>]) -> Self {
        let first = sample.first().map_or("", |line| line.text.trim_start());
        let rows = possible_rows(sample);
        Self {
            syntax,
            sample,
            is_plaintext: first.starts_with('!') && heading(first).is_none(),
            marks: drawn_marks(&rows, sample),
            usual_row: rows.get(rows.len() / 2).unwrap_or(&""),
        }
    }

    /// Visits the tokens of the sample. It may end inside a quote or a bracket, so an error only stops the visit.
    pub fn scan_sample(&self, mut visit: impl FnMut(Line<'t>, Token)) {
        _ = self.scan(self.sample.iter().copied(), &mut |line, token| {
            visit(line, token);
            Ok(())
        });
    }

    /// Visits the tokens of `lines` in order, and returns what else they say.
    pub fn scan(
        &self,
        lines: impl Iterator<Item = Line<'t>>,
        visit: Visit<'_, 't>,
    ) -> Result<Remarks<'t>> {
        let mut barred = self.sample.iter().filter(|line| line.text.contains('|'));
        let is_markdown = barred.all(|line| inside_bars(line.text).is_some());
        let is_grid = self.syntax == Syntax::Delimited('|');
        let mut remarks = Remarks::default();
        let mut brackets = Brackets::default();
        brackets.rows_are_strings = self.syntax == Syntax::Quoted;
        let mut splitter = None;
        let mut open_quote = None;
        let mut has_begun = false;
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
            if !has_begun && is_size(text) {
                remarks.sizes = line;
            }
            match self.syntax {
                _ if is_other && remarks.take_rule(line) && !is_comment => {}
                _ if is_other && let Some(gap) = heading(text) => visit(line, Token::Gap(gap))?,
                _ if text.is_empty() => visit(line, Token::Gap(Gap::Blank))?,
                _ if is_ruled && (!has_begun || is_grid) => {}
                _ if is_comment || is_ruled => visit(line, Token::Gap(Gap::Comment))?,
                _ if self.is_plaintext => visit(line, Token::Marks(line.text))?,
                _ if !has_begun && self.is_size(text) && !is_delimited() => {}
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
                _ if self.is_size(text) => visit(line, Token::Words(&[]))?,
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

    /// Whether a line is sizes or a count. One number alone may also be a row of a picture that is drawn in digits.
    fn is_size(&self, text: &str) -> bool {
        let width = self.usual_row.len();
        let is_count = || text == width.to_string() || !self.usual_row.contains(char::is_numeric);
        match text.bytes().all(|it| it.is_ascii_digit()) && self.syntax != Syntax::Numbered {
            true => text.len() != width && !text.starts_with('0') && (is_size(text) || is_count()),
            false => is_size(text),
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

/// Lists the lines that are not words, or sizes at the start.
fn possible_rows<'t>(sample: &[Line<'t>]) -> Vec<&'t str> {
    let is_words = |text: &str| is_remark(text) || is_prose(text) || heading(text).is_some();
    let mut rows = Vec::from_iter(sample.iter().map(|line| line.text.trim_start()));
    rows.retain(|text| !text.starts_with('!') && !is_words(text));
    let is_row = |text: &&str| !is_size(text) && text.parse::<u32>().is_err();
    let sizes = usize::from(rows.first().is_some_and(|it| is_size(it)));
    rows.split_off(rows.iter().position(is_row).unwrap_or(sizes))
}

fn is_remark(text: &str) -> bool {
    text.starts_with('#') && has_words(text)
}

/// Finds the marks of a picture from those of its rows that cannot be comments or ruled lines.
fn drawn_marks(rows: &[&str], sample: &[Line]) -> Vec<char> {
    let is_one_line = |text: &str| is_ruled(text) && distinct_marks(text).len() == 1;
    let is_certain = |text: &&&str| !text.starts_with('#') && !is_one_line(text);
    let certain = rows.iter().filter(is_certain);
    let mut marks = distinct_marks(&String::from_iter(certain.copied()));
    // Solid lines of `#` around a comment, with no other rows, are a banner.
    let is_solid = |text: &&str| text.chars().all(|it| text.starts_with(it));
    let has_remark = |line: &Line| is_remark(line.text) && heading(line.text).is_none();
    let is_indented = sample.iter().any(|it| it.text.starts_with([' ', '\t']));
    let is_banner = sample.iter().any(has_remark) && rows.iter().all(is_solid) && !is_indented;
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
