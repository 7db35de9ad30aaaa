//! Finds what is around the rows of a table: a title, a header, and the labels of its rows and columns.

use rustc_hash::FxHashSet;

use super::fields::{filled, is_header, state_of};
use super::remarks::Remarks;
use super::syntax::{DELIMITERS, Gap, Syntax, Token, Visit};
use super::tokenizer::Tokenizer;
use super::{Line, Result};
use crate::text::indented_lines;

const STATE_NAMES: [&str; 5] = ["state", "alive", "is_alive", "live", "value"];

/// The indices of x, y, z and the state in a row.
pub type Columns = [Option<usize>; 4];

/// A table, and what its first lines show of it.
pub struct Table<'t> {
    text: &'t str,
    pub tokenizer: &'t Tokenizer<'t>,
    /// The columns that a header names, and the header's line.
    pub header: Option<(Columns, usize)>,
    /// The last line of words before the first row, with its fields.
    pub title: Option<(Line<'t>, Vec<String>)>,
    pub first_rows: Vec<Vec<String>>,
    /// The labels of the columns, if each row starts with a label too, as in pandas and R.
    labels: Option<Vec<String>>,
    pub is_nested: bool,
}

impl<'t> Table<'t> {
    pub fn new(text: &'t str, tokenizer: &'t Tokenizer) -> Self {
        let owned = |fields: &[&str]| Vec::from_iter(fields.iter().map(|&it| it.to_owned()));
        let (mut header, mut title, mut first_rows) = (None, None, Vec::new());
        let mut is_nested = false;
        tokenizer.scan_sample(|line, token| match token {
            Token::Header(names) if header.is_none() => {
                header = Some((columns_named_in(names), line.number));
                title = Some((line, owned(names)));
                first_rows.clear();
            }
            Token::Fields(row) if !row.concat().is_empty() => first_rows.push(owned(row)),
            Token::Gap(Gap::Bracket) => is_nested = true,
            _ if header.is_some() || !first_rows.is_empty() => {}
            Token::Words(fields) => title = Some((line, owned(fields))),
            // numpy writes a header as a comment. Unlike prose, it names x and y or has no blanks.
            Token::Gap(Gap::Comment) => {
                let comment = line.text.trim_start_matches(['#', ' ']);
                let mut names = owned(&Vec::from_iter(comment.split(DELIMITERS)));
                names.retain(|name| !name.is_empty() || !comment.contains(' '));
                if !comment.contains(' ') || is_header(&names) {
                    title = Some((line, names));
                }
            }
            _ => {}
        });
        // Labels leave room for those of the rows with an empty corner, or by being one too few.
        let (above, row) = match (&title, &first_rows[..]) {
            (_, [labels, row, ..]) if is_numbering(labels) => (&labels[..], &row[..]),
            (Some((_, labels)), [row, ..]) => (&labels[..], &row[..]),
            _ => (&[][..], &[][..]),
        };
        let has_corner = above.len() > 2 && above[0].is_empty() && !above[2].is_empty();
        let is_printed = header.is_some() && tokenizer.syntax == Syntax::Delimited(' ');
        let lacks_corner = above.len() + 1 == row.len() && (is_printed || is_numbering(above));
        if let Some((line, names)) = title.as_ref().filter(|(_, names)| names.len() == row.len()) {
            header = header.or(is_header(names).then(|| (columns_named_in(names), line.number)));
        }
        // An empty first field is not a label, since a list may just begin in the second column.
        let has_labels = lacks_corner || (has_corner && header.is_none() && !row[0].is_empty());
        let labels = has_labels.then(|| above.to_vec());
        if let Some(labels) = &labels {
            first_rows.retain(|row| row != labels);
            first_rows.iter_mut().for_each(|row| _ = row.remove(0));
            title = None;
        }
        Self {
            text,
            tokenizer,
            header,
            title,
            first_rows,
            labels,
            is_nested,
        }
    }

    /// Visits the tokens of the whole table, without the labels of its rows and columns.
    pub fn scan(&self, visit: Visit<'_, 't>) -> Result<Remarks<'t>> {
        let mut visit = |line, token: Token| match (&self.labels, token) {
            (Some(labels), Token::Fields(row) | Token::Words(row)) if labels == row => Ok(()),
            (Some(_), Token::Fields([_, row @ ..])) => visit(line, Token::Fields(row)),
            (_, token) => visit(line, token),
        };
        self.tokenizer.scan(indented_lines(self.text), &mut visit)
    }

    /// Whether the first row of a list could be sizes, within which the other rows are numbered from 0.
    pub fn may_start_with_sizes(&self) -> bool {
        let ([sizes, rows @ ..], None) = (&self.first_rows[..], self.header) else {
            return false;
        };
        let is_within = |(a, b): (&String, &String)| matches!((a.parse::<u32>(), b.parse()), (Ok(a), Ok(b)) if a < b);
        rows.len() > 1
            && rows
                .iter()
                .flat_map(|row| row.iter().zip(sizes))
                .all(is_within)
    }

    /// Whether a table of 0s and 1s, read as a list, has no place twice and is not mostly empty cells.
    pub fn makes_sense_as_list(&self) -> bool {
        let rows = || self.first_rows.iter().map(|row| filled(row).map(state_of));
        let places = FxHashSet::from_iter(rows().map(|row| Vec::from_iter(row.take(3))));
        let empty = rows().filter(|row| row.clone().nth(3) == Some(Some(0)));
        self.labels.is_none() && places.len() == rows().count() && 2 * empty.count() <= places.len()
    }
}

/// Whether a row is the numbers of the columns, as in `0,1,2`, `,1,2` or R's `V1,V2,V3`.
pub fn is_numbering(row: &[impl AsRef<str>]) -> bool {
    let numbers = || filled(row).map(|it| it.trim_start_matches('V').parse::<usize>().ok());
    let counts_from = |first| numbers().zip(first..).all(|(it, next)| it == Some(next));
    let has_gaps = row.iter().skip(1).any(|it| it.as_ref().is_empty());
    row.len() > 2 && !has_gaps && (counts_from(0) || counts_from(1))
}

pub fn columns_named_in(names: &[impl AsRef<str>]) -> Columns {
    let names = || names.iter().map(AsRef::as_ref);
    let find = |name| names().position(|it: &str| it.eq_ignore_ascii_case(name));
    let state = STATE_NAMES.into_iter().find_map(find);
    [find("x"), find("y"), find("z"), state]
}
