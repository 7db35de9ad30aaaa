//! Inputs that the tests of this crate and of those above it share.

use crate::{Options, WorldOption};

/// Options from words such as `size=10 edges=dead`.
pub fn options(words: &str) -> Options {
    let parse = |word: &str| {
        let (name, text) = word.split_once('=').unwrap();
        WorldOption::parse(name, text).unwrap()
    };
    words.split_whitespace().map(parse).collect()
}
