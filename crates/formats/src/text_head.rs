//! The start of a text, from which its format is detected.

use crate::FormatError;
use crate::text::{Line, lines, quoted};

/// The most lines of titles and forum prose that may come before a pattern.
pub const LINES_TO_SEARCH: usize = 50;

pub struct TextHead<'a> {
    pub whole_text: &'a str,
    /// The first line that is not empty.
    pub first: Line<'a>,
    /// The first lines that are neither empty nor `#` comments.
    pub body: Vec<Line<'a>>,
}

impl<'a> TextHead<'a> {
    pub fn of(text: &'a str) -> Result<Self, FormatError> {
        let filled = lines(text).filter(|line| !line.text.is_empty());
        let first = filled
            .clone()
            .next()
            .ok_or_else(|| FormatError::new("it is empty"))?;
        let body: Vec<_> = filled
            .filter(|line| !line.text.starts_with('#'))
            .take(LINES_TO_SEARCH)
            .collect();
        Ok(Self {
            whole_text: text,
            first,
            body,
        })
    }

    pub fn starts_with(&self, prefix: &str) -> bool {
        self.first.after(prefix).is_some()
    }

    /// Returns the error for a text that no reader recognises.
    pub fn unrecognised(&self) -> FormatError {
        match self.body.first() {
            None => FormatError::new("it has only comments, and no cells"),
            Some(line) => line.error(format_args!(
                "{} does not begin any format that Lifecube reads: RLE, RLE3, a picture in only two marks, \
                 Life 1.05 or 1.06, macrocell, MCell, dbLife, a cell list, a matrix, a mesh, a rule table, a saved world, \
                 a preset, an object's code or a link",
                quoted(line.text)
            )),
        }
    }
}
