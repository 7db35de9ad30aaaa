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

pub use error::TableError;
pub use rule::{SquareStates, Table};
pub(super) use symmetry::Rearrangement;
