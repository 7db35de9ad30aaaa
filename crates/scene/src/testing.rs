//! Inputs that the tests of this crate and of those above it share.

use crate::Options;

/// Options from words such as `size=10 edges=dead`.
pub fn options(words: &str) -> Options {
    let mut options = Options::default();
    for word in words.split_whitespace() {
        match word.split_once('=') {
            Some(("rule", text)) => options.rule = Some(text.to_owned()),
            Some(("dimensions", text)) => options.dimensions = Some(text.parse().unwrap()),
            Some(("size", text)) => options.size = Some(text.parse().unwrap()),
            Some(("edges", text)) => options.edges = Some(text.parse().unwrap()),
            Some(("soup", text)) => options.soup = Some(text.parse().unwrap()),
            Some(("density", text)) => options.density = Some(text.parse().unwrap()),
            Some(("seed", text)) => options.seed = Some(text.parse().unwrap()),
            Some(("symmetry", text)) => options.symmetry = Some(text.parse().unwrap()),
            Some(("table", text)) => options.table = Some(text.parse().unwrap()),
            _ => panic!("{word:?} is no option"),
        }
    }
    options
}
