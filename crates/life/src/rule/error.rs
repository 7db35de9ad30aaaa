//! What is wrong with a rule's text, and where.

#![warn(missing_docs)]

use std::ops::Range;

/// Why a text is not a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in the rule {:?}, {problem}", shortened(text))]
pub struct RuleError {
    text: String,
    span: Range<usize>,
    problem: String,
    is_unknown_name: bool,
}

impl RuleError {
    pub(super) fn new(text: &str, span: Range<usize>, problem: impl Into<String>) -> Self {
        Self {
            text: text.to_owned(),
            span,
            problem: problem.into(),
            is_unknown_name: false,
        }
    }

    /// The same error, reported against a longer text that starts with the original.
    pub(super) fn within(self, text: &str) -> Self {
        Self {
            text: text.to_owned(),
            ..self
        }
    }

    pub(super) fn of_unknown_name(self) -> Self {
        Self {
            is_unknown_name: true,
            ..self
        }
    }

    /// The bytes of the text that are at fault. The range is empty where something is missing.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// What is wrong there, and what is allowed.
    pub fn problem(&self) -> &str {
        &self.problem
    }
}

#[doc(hidden)]
impl RuleError {
    /// Whether the text looks like a name that is not close to any known one, and so may name a rule table.
    pub fn is_unknown_name(&self) -> bool {
        self.is_unknown_name
    }

    /// Two lines for a terminal: the text, and carets under the bad part.
    pub fn pointer(&self) -> Option<String> {
        let indent = " ".repeat(self.text[..self.span.start].chars().count());
        let carets = "^".repeat(self.text[self.span()].chars().count().max(1));
        let shown = self.text.replace(char::is_control, "\u{fffd}");
        (shortened(&self.text) == self.text).then(|| format!("  {shown}\n  {indent}{carets}"))
    }
}

fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(120)]
}
