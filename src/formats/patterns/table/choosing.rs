//! Tells a list of cells from a matrix.

use super::matrix::{self, LIST_WIDTH, Matrix};
use super::{cell_list, columns};
use crate::formats::FormatError;
use crate::formats::opening::Opening;
use crate::life::ALIVE;
use crate::scene::{Draft, Options, TableDoubt, TableKind};

pub fn has_rows(opening: &Opening) -> bool {
    columns::has_row(opening) || matrix::has_rows(opening.start)
}

pub fn read(text: &str, options: &Options) -> Result<Draft, FormatError> {
    let opening = Opening::of(text)?;
    match options.table {
        Some(TableKind::Matrix) => return Ok(Matrix::read(text, u8::MAX)?.draft()),
        None if !columns::has_header(&opening) => {}
        _ => return cell_list::read(text, options),
    }
    let matrix = match Matrix::read(text, ALIVE) {
        Ok(matrix) => matrix,
        Err(error) if !columns::has_row(&opening) || matrix::starts_wide(opening.start) => {
            return Err(error);
        }
        Err(_) => return cell_list::read(text, options),
    };
    let shape = format!("a matrix of {}x{}", matrix.width, matrix.height);
    let list = match cell_list::read(text, options) {
        _ if !columns::has_row(&opening) => return Ok(matrix.draft()),
        Ok(list) => list,
        Err(_) if matrix.width > LIST_WIDTH => return Ok(matrix.draft()),
        // It may be a list with a slip in it.
        Err(error) => {
            let mut draft = matrix.draft();
            draft.notices.push(format!(
                "The table is read as {shape}. As a list of cells it has a fault, on {error}."
            ));
            return Ok(draft);
        }
    };
    let (draft, text, other) = if matrix.makes_sense_as_list() {
        let text = format!("The table is read as a list of cells, but it could also be {shape}.");
        (list, text, TableKind::Matrix)
    } else {
        let text = format!(
            "The table is read as {shape}, since as a list of cells it would repeat places or be mostly empty."
        );
        (matrix.draft(), text, TableKind::List)
    };
    Ok(Draft {
        doubt: Some(TableDoubt { text, other }),
        ..draft
    })
}
