//! The author and comments that a file gives for its pattern.

use borsh::{BorshDeserialize, BorshSerialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Annotation {
    pub author: String,
    /// The comments, one for each line.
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
