//! The two things that a table of numbers can be.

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
    /// A row for each cell, with its place.
    List,
    /// A field for each place, with its state.
    Matrix,
}

/// A table was read one way, and could be read the other.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct TableDoubt {
    pub text: String,
    pub other: TableKind,
}
