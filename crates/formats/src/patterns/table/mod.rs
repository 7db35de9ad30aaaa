//! Tables, as scripts and spreadsheets write them: a list of cells, or a matrix of states.

pub mod cell_list;
mod choosing;
mod columns;
mod fields;
mod matrix;

pub use choosing::{has_rows, read};
