//! Which objects some typed words ask for.

use crate::app::objects::Object;
use crate::life::{Dimensions, Rule};

/// Each word, with the rule that it spells if it spells one.
pub(super) struct Search(Vec<(String, Option<Rule>)>);

impl Search {
    pub fn new(text: &str, dimensions: Dimensions) -> Self {
        // A number stays with the word that says what it counts.
        let text = text
            .to_lowercase()
            .replace("period ", "p")
            .replace(" cells", "cells");
        // A word such as "glider" is a preset's name for its rule too.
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
        let shelf: &str = object.shelf().into();
        let text = format!(
            "{} {} {} period p{} {}cells {}",
            object.name(),
            object.kind_in_words(),
            shelf.split(' ').next().unwrap_or_default(),
            object.period,
            object.cells(),
            object.credit().unwrap_or_default(),
        );
        let text = text.to_lowercase();
        let code = object.code.as_deref().unwrap_or_default();
        let rule_text = object.rule.to_string().to_lowercase();
        self.0.iter().all(|(word, rule)| {
            // c/4 is not c/40.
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
