//! Matches objects against the words in the search box.

use life::{Dimensions, Rule};

use crate::app::simulation::Object;

/// The search words, each with the rule that it parses as, if any.
pub(super) struct Search(Vec<(String, Option<Rule>)>);

impl Search {
    pub fn new(text: &str, dimensions: Dimensions) -> Self {
        // A number is joined to its unit, so that "period 4" and "10 cells" are one word each.
        let text = text
            .to_lowercase()
            .replace("period ", "p")
            .replace(" cells", "cells");
        // A rule must contain a digit, because a word such as "glider" also parses as its preset's rule.
        let term = |word: &str| {
            let rule = has_digit(word).then(|| Rule::parse(word, dimensions).ok());
            (word.to_owned(), rule.flatten())
        };
        Self(text.split_whitespace().map(term).collect())
    }

    pub fn finds(&self, object: &Object) -> bool {
        if self.0.is_empty() {
            return true;
        }
        let category: &str = object.category().into();
        let text = format!(
            "{} {} {} period p{} {}cells {}",
            object.name(),
            object.kind_name(),
            category.split(' ').next().unwrap_or_default(),
            object.period,
            object.cells(),
            object.credit().unwrap_or_default(),
        );
        let text = text.to_lowercase();
        let code = object.code.as_deref().unwrap_or_default();
        let rule_text = object.rule.to_string().to_lowercase();
        self.0.iter().all(|(word, rule)| {
            // A word with a digit must match exactly, so that c/4 does not find c/40.
            let is_exact = has_digit(word) || word == "c";
            let is_in_text = if is_exact {
                text.split(' ').any(|known| known == word)
            } else {
                text.contains(word)
            };
            is_in_text
                || code.starts_with(word)
                || rule_text.starts_with(word)
                || rule.is_some_and(|rule| object.works_under(&rule))
        })
    }
}

fn has_digit(word: &str) -> bool {
    word.contains(|c: char| c.is_ascii_digit())
}
