//! The two ways to read a table of numbers, such as a CSV file.

use borsh::{BorshDeserialize, BorshSerialize};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    strum::Display,
    strum::EnumString,
    BorshSerialize,
    BorshDeserialize,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum TableKind {
    /// Each row is one cell's coordinates.
    List,
    /// Each field is the state of the cell at that row and column.
    Matrix,
}

/// A note that a table was read one way, and could also be read the other.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct TableAmbiguity {
    pub text: String,
    pub other: TableKind,
}
