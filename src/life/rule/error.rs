//! What is wrong with a rule's text, and where.

use std::ops::Range;

/// Why a text is not a rule.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("in the rule {:?}, {problem}", shortened(text))]
pub struct RuleError {
    text: String,
    span: Range<usize>,
    problem: String,
}

impl RuleError {
    pub(super) fn new(text: &str, span: Range<usize>, problem: impl Into<String>) -> Self {
        Self {
            text: text.to_owned(),
            span,
            problem: problem.into(),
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

    /// Two lines for a terminal: the text, and carets under the bad part.
    pub(crate) fn pointer(&self) -> Option<String> {
        let indent = " ".repeat(self.text[..self.span.start].chars().count());
        let carets = "^".repeat(self.text[self.span()].chars().count().max(1));
        (shortened(&self.text) == self.text).then(|| format!("  {}\n  {indent}{carets}", self.text))
    }
}

fn shortened(text: &str) -> &str {
    &text[..text.floor_char_boundary(120)]
}
