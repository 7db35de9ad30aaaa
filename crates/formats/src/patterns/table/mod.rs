//! Tables, as scripts and spreadsheets write them: a list of cells, or a matrix of states.

pub mod cell_list;
mod columns;
mod fields;
mod matrix;
mod reader;

pub use reader::{has_rows, read};
