//! What a file says of its pattern in words, beside its name.

use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Annotation {
    pub author: String,
    /// One for each line.
    pub comments: Vec<String>,
}

impl Annotation {
    pub const NONE: &Self = &Self {
        author: String::new(),
        comments: Vec::new(),
    };

    pub fn is_empty(&self) -> bool {
        self == Self::NONE
    }
}
