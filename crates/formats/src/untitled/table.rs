//! Decides whether a table is a list of cells or a matrix, and takes the labels off its rows.

use life::Dimensions;
use rustc_hash::FxHashSet;
use scene::{Draft, Options, TableAmbiguity, TableKind};

use super::fields::{filled, is_colour, is_number, state_of};
use super::list::{Columns, columns_named_in};
use super::remarks::Remarks;
use super::syntax::{DELIMITERS, Gap, Syntax};
use super::tokens::{Token, Tokenizer, Visit};
use super::{Line, Result, list, matrix};
use crate::patterns::cell_list::COLUMNS;
use crate::patterns::common::{has_state_255, truncation};
use crate::text::indented_lines;

/// The smallest number that is more likely a channel of a colour than a state.
const LEAST_SHADE: u8 = 32;

const LIST: &str = "a list of cells";
const COLOURED: &str = "a list of x, y, z and a colour";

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
    is_nested: bool,
}

pub fn read(text: &str, tokenizer: &Tokenizer, options: &Options) -> Result<Draft> {
    let table = Table::new(text, tokenizer);
    let matrix = |has_states| matrix::read(&table, has_states, options).map(|(draft, _)| draft);
    let mut draft = match options.table {
        Some(TableKind::Matrix) => matrix(has_state_255(options)).or_else(|_| matrix(true))?,
        None if table.header.is_none() => guess(&table, options)?,
        _ => list::read(&table, options)?,
    };
    let own_header = COLUMNS.join(",") + "\n";
    let is_own = text.starts_with(&own_header) || own_header.starts_with(text);
    let sign = (is_own && !text.ends_with('\n')).then_some("its last row has no line end");
    draft.notices.extend(sign.map(truncation::notice));
    Ok(draft)
}

fn guess(table: &Table, options: &Options) -> Result<Draft> {
    let rows = &table.first_rows;
    let is_figure = |field: &&str| is_number(field) || is_colour(field);
    let mut widths = rows.iter().map(|row| filled(row).filter(is_figure).count());
    // No list is nested three deep, or has the dots with which numpy shortens a large matrix.
    let may_be_list = !table.is_nested && rows.iter().flatten().all(|field| field != "...");
    let is_narrow = may_be_list && matches!(widths.clone().max(), Some(2..=4));
    let is_shade = |field: &String| state_of(field).is_none_or(|state| state >= LEAST_SHADE);
    let has_shades = may_be_list && rows.iter().flatten().any(is_shade);
    let has_colours = has_shades && widths.all(|width| matches!(width, 6 | 7));
    let list = || list::read(table, options);
    let either = |mut draft: Draft, [read, unread]: [&str; 2], other| {
        let text = format!("The table is read as {read}, but it could also be {unread}.");
        draft.ambiguity = Some(TableAmbiguity { text, other });
        Ok(draft)
    };
    let (mut matrix, [width, height]) = match matrix::read(table, false, options) {
        Err(_) if is_narrow => return list(),
        Err(_) if has_colours => return either(list()?, [COLOURED, "a matrix"], TableKind::Matrix),
        Ok(matrix) if is_narrow => matrix,
        matrix => return Ok(matrix?.0),
    };
    let shape = &format!("a matrix of {width}x{height}");
    let is_wide_array = table.tokenizer.syntax == Syntax::Array && width > 2;
    let suits_list = !is_wide_array && table.makes_sense_as_list();
    match list() {
        Ok(list) if suits_list => either(list, [LIST, shape], TableKind::Matrix),
        _ if matrix.dimensions == Some(Dimensions::Three) => Ok(matrix),
        Ok(_) => either(matrix, [shape, LIST], TableKind::List),
        // The table may be a list with a typo, so the notice gives the list's error.
        Err(error) => {
            let notice = format!("The table is read as {shape}. As a list it fails on {error}.");
            matrix.notices.push(notice);
            Ok(matrix)
        }
    }
}

impl<'t> Table<'t> {
    fn new(text: &'t str, tokenizer: &'t Tokenizer) -> Self {
        let owned = |fields: &[&str]| Vec::from_iter(fields.iter().map(|&it| it.to_owned()));
        let (mut header, mut title, mut first_rows) = (None, None, Vec::new());
        let mut is_nested = false;
        tokenizer.scan_sample(|line, token| match token {
            Token::Header(columns) => _ = header.get_or_insert((columns, line.number)),
            Token::Fields(row) if !row.concat().is_empty() => first_rows.push(owned(row)),
            Token::Gap(Gap::Bracket) => is_nested = true,
            _ if !first_rows.is_empty() => {}
            Token::Words(fields) => title = Some((line, owned(fields))),
            // numpy writes a header as a comment. Unlike prose, it names x and y or has no blanks.
            Token::Gap(Gap::Comment) => {
                let comment = line.text.trim_start_matches(['#', ' ']);
                let mut names = owned(&Vec::from_iter(comment.split(DELIMITERS)));
                names.retain(|name| !name.is_empty() || !comment.contains(' '));
                if !comment.contains(' ') || columns_named_in(&names).is_some() {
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
        let lacks_corner = above.len() + 1 == row.len() && is_numbering(above);
        if let Some((line, names)) = title.as_ref().filter(|(_, names)| names.len() == row.len()) {
            header = header.or(columns_named_in(names).zip(Some(line.number)));
        }
        // An empty first field is not a label, since a list may just begin in the second column.
        let labels = ((has_corner || lacks_corner) && !row[0].is_empty() && header.is_none())
            .then(|| above.to_vec());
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

    /// Whether a table of 0s and 1s, read as a list, has no place twice and is not mostly empty cells.
    fn makes_sense_as_list(&self) -> bool {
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
