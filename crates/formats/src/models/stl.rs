//! Writes binary STL for printing.

use std::io::Write;

use super::model::{MAX_SIDE, Model, buffered};
use super::print::{BYTES_PER_TRIANGLE, Print};
use crate::{Export, FormatError};

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let model = Model::new(export, "STL", MAX_SIDE)?;
    let print = Print::new(&model, "STL", false)?;
    write!(out, "{:80}", print.grid.to_string())?;
    out.write_all(&(print.triangle_count as u32).to_le_bytes())?;
    buffered(out, |out| {
        print.for_each_triangle(None, &mut |normal, [a, b, c], _| {
            let numbers = [normal, a, b, c].map(|point| point.map(f32::to_le_bytes));
            let numbers = numbers.as_flattened().as_flattened();
            let mut bytes = [0; BYTES_PER_TRIANGLE as usize];
            bytes[..numbers.len()].copy_from_slice(numbers);
            out.write_all(&bytes)
        })
    })?;
    Ok(print.notices)
}
