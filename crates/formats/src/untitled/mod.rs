//! Decides what a text with no signature is: RLE without its header, a picture, a matrix or a list of cells.
//!
//! `tokenizer` splits a text into rows under any one [`Syntax`]. The first lines are split under each syntax in turn, and the
//! one that leaves the fewest lines unexplained reads the whole text. Pictures and matrices may have `layers`.

mod brackets;
mod fields;
mod layers;
mod legend;
mod list;
mod matrix;
mod picture;
mod remarks;
mod syntax;
mod table;
mod tokenizer;

use life::Dimensions;
use scene::{Draft, Options, TableAmbiguity, TableKind};

use crate::patterns::cell_list::COLUMNS;
use crate::patterns::common::{has_state_255, truncation};
use crate::patterns::dblife;
use crate::patterns::rle::{self, rle3};
use crate::text::{Line, indented_lines};
use crate::text_head::{LINES_TO_SEARCH, TextHead};
use brackets::BRACKETS;
use fields::{filled, is_colour, is_number, is_tick, is_value, state_of};
use legend::{are_one_drawing, distinct_marks, is_surely_empty, is_usual_mark, marks_of};
use syntax::{Syntax, Token, has_words, is_prose, is_size};
use table::Table;
use tokenizer::Tokenizer;

type Result<T = ()> = std::result::Result<T, crate::FormatError>;

/// How much of a long line is enough to judge its syntax by.
const SAMPLE_LINE_BYTES: usize = 4096;

/// A single line of these marks among prose is a section break, and not a row of cells.
const ORNAMENTS: [char; 4] = ['*', '#', '+', '@'];

/// The smallest number that is more likely a channel of a colour than a state.
const LEAST_SHADE: u8 = 32;

const LIST: &str = "a list of cells";
const COLOURED: &str = "a list of x, y, z and a colour";

pub fn read(head: &TextHead, options: &Options) -> Result<Draft> {
    let text = head.whole_text;
    let sample = sample_of(text);
    let plain = Tokenizer::new(Syntax::Picture, &sample);
    if dblife::has_counts(head) {
        return dblife::read(text);
    } else if plain.is_plaintext {
        return picture::read(text, &plain, options);
    }
    let tokenizers = Syntax::all().map(|syntax| Tokenizer::new(syntax, &sample));
    let scored = tokenizers.filter_map(|it| Some((unexplained_lines(&it)?, it)));
    let best = scored.min_by_key(|(count, _)| *count).map(|(_, it)| it);
    let has_runs = |line: &Line| {
        let has_signs = line.text.contains(['$', '!', '/']) && !line.text.starts_with(['!', '/']);
        !is_prose(line.text) && (has_signs || dblife::has_count(line))
    };
    // RLE ignores blanks and line ends, so it would take a line of sizes for a count.
    let has_sizes = head.first.text.contains(' ') && is_size(head.first.text);
    let may_be_runs = !has_sizes && (best.is_none() || head.body.iter().any(has_runs));
    match (rle::bare_runs(head).filter(|_| may_be_runs), best) {
        (Some(runs), _) if runs.contains('/') => rle3::read(text, options),
        (Some(_), _) => rle::read(text, options),
        (_, Some(best)) => match best.syntax {
            Syntax::Delimited(_) | Syntax::Array => read_table(text, &best, options),
            _ => picture::read(text, &best, options),
        },
        (_, None) => Err(head.unrecognised()),
    }
}

/// Returns the first lines of a text, without the later lines of a long comment.
fn sample_of(text: &str) -> Vec<Line<'_>> {
    let is_comment = |text: &str| text.trim_start().starts_with(['#', '!']) && has_words(text);
    let lines = indented_lines(text).filter(|line| !line.text.is_empty());
    let lines = lines.filter(|line| line.number <= LINES_TO_SEARCH || !is_comment(line.text));
    let mut sample = Vec::from_iter(lines.take(2 * LINES_TO_SEARCH));
    for line in &mut sample {
        line.text = &line.text[..line.text.floor_char_boundary(SAMPLE_LINE_BYTES)];
    }
    sample
}

/// Counts the sample's lines that are not rows of cells under a tokenizer's syntax. Returns `None` if too few are.
fn unexplained_lines(tokenizer: &Tokenizer) -> Option<usize> {
    let mut unexplained = 0;
    let mut has_table = false;
    let mut drawing = Vec::new();
    let mut rows_before_prose = None;
    tokenizer.scan_sample(|_, token| match token {
        Token::Gap(_) => {}
        Token::Header(_) => has_table = true,
        Token::Fields(row) if is_table_row(tokenizer.syntax, row) => {
            has_table |= row.len() > 1 && !row.concat().is_empty()
        }
        Token::Fields(_) => unexplained += 1,
        Token::Marks(row) => {
            // Digits with blanks between them are the fields of a table.
            let is_table = row.trim().contains('\t') || (row.contains("0 ") && row.contains('1'));
            unexplained += usize::from(is_table || !are_one_drawing(&distinct_marks(row)));
            drawing.push(row.to_owned());
        }
        Token::Words(_) => {
            unexplained += 1;
            rows_before_prose.get_or_insert(drawing.len());
        }
    });
    (has_table || is_drawing(tokenizer.syntax, &drawing, rows_before_prose)).then_some(unexplained)
}

fn is_table_row(syntax: Syntax, row: &[&str]) -> bool {
    let has = |test: fn(&str) -> bool| row.iter().any(|field| test(field));
    let has_place = row.iter().filter(|field| is_number(field)).count() > 1;
    let is_bracketed = |it: &str| it.contains(BRACKETS) && it.contains(char::is_numeric);
    let are_states = !has(|field| state_of(field).is_none());
    match syntax {
        Syntax::Array => !has(|field| !is_value(field)),
        _ if has(is_bracketed) => false,
        // Marks with only blanks between them are a picture.
        Syntax::Delimited(' ') => {
            row.len() > 1 && (has_place || are_states) && !has(|it| it == "." || is_tick(it))
        }
        // A list may have other columns, such as notes.
        _ if has_place => true,
        // A line such as `"110",` is a row of a picture, and `1,0` after a tab is indented CSV.
        _ if has(|it| it.len() > 1 && it.chars().all(|c| "01,".contains(c))) => false,
        // Trimming a line has removed its last tabs, so it may have only one field.
        _ => are_states && (row.len() > 1 || syntax == Syntax::Delimited('\t')),
    }
}

/// Whether rows of marks are a picture, and not a word, a ruled line or a closing brace. Rows among prose need more
/// evidence than rows that stand alone.
fn is_drawing(syntax: Syntax, rows: &[String], rows_before_prose: Option<usize>) -> bool {
    let marks = || rows.iter().flat_map(|row| marks_of(row));
    let is_tall = rows.len() > 1;
    let is_wide = rows.iter().any(|row| row.trim().chars().count() > 1);
    let usual = marks().filter(|&mark| is_usual_mark(mark) || (is_wide && !mark.is_ascii()));
    let is_mostly_usual = 2 * usual.count() > marks().count();
    let live = marks().filter(|&mark| !is_surely_empty(mark)).count();
    match rows_before_prose {
        _ if syntax != Syntax::Picture => is_mostly_usual && is_tall && is_wide,
        None => {
            let has_two_marks = distinct_marks(&rows.concat()).len() <= 2;
            let is_number = marks().all(|mark| mark.is_ascii_digit());
            is_mostly_usual || (has_two_marks && is_tall && is_wide && !is_number)
        }
        Some(before) => {
            let is_ornament = !is_tall && marks().any(|mark| ORNAMENTS.contains(&mark));
            is_mostly_usual && !is_ornament && (live >= 3 || (live > 0 && before > 0 && is_tall))
        }
    }
}

fn read_table(text: &str, tokenizer: &Tokenizer, options: &Options) -> Result<Draft> {
    let table = Table::new(text, tokenizer);
    let matrix = |has_states| matrix::read(&table, has_states, options).map(|(draft, _)| draft);
    let mut draft = match options.table {
        Some(TableKind::Matrix) => matrix(has_state_255(options)).or_else(|_| matrix(true))?,
        None if table.header.is_none() => list_or_matrix(&table, options)?,
        _ => list::read(&table, options)?,
    };
    let own_header = COLUMNS.join(",") + "\n";
    let is_own = text.starts_with(&own_header) || own_header.starts_with(text);
    let sign = (is_own && !text.ends_with('\n')).then_some("its last row has no line end");
    draft.notices.extend(sign.map(truncation::notice));
    Ok(draft)
}

fn list_or_matrix(table: &Table, options: &Options) -> Result<Draft> {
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
