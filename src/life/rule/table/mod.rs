//! Golly's `.rule` files: a table or a tree that gives a cell's next state from the nine around it.

mod built_in;
mod error;
mod history;
mod legend;
mod lines;
mod matcher;
mod rule;
mod sections;
mod symmetry;
mod tree;

pub(crate) use error::TableError;
pub(crate) use rule::{Around, Table};
pub(crate) use symmetry::Sources;
