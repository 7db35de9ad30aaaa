//! Decides whether a table is a list of cells or a matrix.

use life::ALIVE;
use scene::{Draft, Options, TableAmbiguity, TableKind, parse_rule};

use super::fields::{self, FULL_SHADE, LIST_WIDTH};
use super::matrix::Matrix;
use super::{cell_list, columns};
use crate::FormatError;
use crate::patterns::common::truncation;
use crate::text_head::TextHead;

pub fn has_rows(head: &TextHead) -> bool {
    columns::has_row(head)
        || fields::has_rows(head.text)
        || fields::bracketed_list(head.whole_text).is_some()
}

pub fn read(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let mut draft = read_list_or_matrix(text, options)?;
    let header = columns::NAMES.join(",") + "\n";
    let has_our_header = text.starts_with(&header) || header.starts_with(text);
    if fields::has_open_bracket(text) {
        draft
            .notices
            .push(truncation::notice("a bracket is never closed"));
    } else if has_our_header && !text.ends_with('\n') {
        draft
            .notices
            .push(truncation::notice("its last row has no line end"));
    }
    Ok(draft)
}

fn read_list_or_matrix(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let head = TextHead::of(text)?;
    let bracketed = fields::bracketed_list(text);
    let read_list = || cell_list::read(bracketed.as_deref().unwrap_or(text), options);
    match options.table {
        Some(TableKind::Matrix) => return read_chosen_matrix(text, options).map(Matrix::draft),
        None if !columns::has_header(&head) => {}
        _ => return read_list(),
    }
    let matrix = match Matrix::read(text, ALIVE) {
        Ok(matrix) => matrix,
        Err(_) if bracketed.is_some() && !fields::is_nested_deeply(text) => return read_list(),
        Err(error) if !columns::has_row(&head) || fields::starts_wide(head.text) => {
            return Err(error);
        }
        Err(_) => return read_list(),
    };
    let shape = format!("a matrix of {}x{}", matrix.width, matrix.height);
    let list = match read_list() {
        _ if bracketed.is_none() && !columns::has_row(&head) => return Ok(matrix.draft()),
        Ok(list) => list,
        Err(_) if matrix.width > LIST_WIDTH => return Ok(matrix.draft()),
        // The table may be a list with a typo, so the notice gives the list's error.
        Err(error) => {
            let mut draft = matrix.draft();
            draft.notices.push(format!(
                "The table is read as {shape}. As a list of cells it has a fault, on {error}."
            ));
            return Ok(draft);
        }
    };
    let (draft, text, other) = if bracketed.is_some() && matrix.width > 2 {
        let text = format!("The array is read as {shape}, but it could also be a list of cells.");
        (matrix.draft(), text, TableKind::List)
    } else if matrix.makes_sense_as_list() {
        let text = format!("The table is read as a list of cells, but it could also be {shape}.");
        (list, text, TableKind::Matrix)
    } else {
        let text = format!(
            "The table is read as {shape}, since as a list of cells it would repeat places or be mostly empty."
        );
        (matrix.draft(), text, TableKind::List)
    };
    Ok(Draft {
        ambiguity: Some(TableAmbiguity { text, other }),
        ..draft
    })
}

/// Reads a table that the user said is a matrix, which may hold any states. Among 0s and 1s, 255 stands for 1, unless
/// the rule has a state 255.
fn read_chosen_matrix(text: &str, options: &Options) -> Result<Matrix, FormatError> {
    let rule = options.rule.as_deref();
    let rule = rule.and_then(|rule| parse_rule(rule, options.dimensions).ok());
    let read_states = || Matrix::read(text, u8::MAX);
    if rule.is_some_and(|(rule, _)| rule.states() > FULL_SHADE.into()) {
        return read_states();
    }
    Matrix::read(text, ALIVE).or_else(|_| read_states())
}
