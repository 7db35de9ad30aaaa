//! The line `x = 3, y = 3, rule = B3/S23`, which RLE and RLE3 share.

use life::{Bounds, MAX_COORDINATE};

use crate::FormatError;
use crate::text::{Line, quoted};

pub struct Header<'a> {
    /// The declared x, y and z. Files often get these wrong, so they only place a pattern and never limit it.
    pub sides: [Option<i64>; 3],
    pub rule: Option<Line<'a>>,
    /// Any cells after the header on the same line, as when a chat program joins the lines.
    pub rest: Line<'a>,
}

impl<'a> Header<'a> {
    /// Parses a header, or returns `None` for any other line. A line of cells can begin with `x` too, but has no `=`.
    pub fn parse(line: Line<'a>) -> Option<Result<Self, FormatError>> {
        line.after("x")?
            .starts_with('=')
            .then(|| Self::fields(line))
    }

    fn fields(line: Line<'a>) -> Result<Self, FormatError> {
        let mut header = Self {
            sides: [None; 3],
            rule: None,
            rest: line,
        };
        while let Some((key, value)) = header.rest.text.split_once('=') {
            let key = key.trim().to_ascii_lowercase();
            let value = value.trim_start();
            let is_rule = key == "rule";
            let length = match value.find(|c: char| c.is_whitespace() || (c == ',' && !is_rule)) {
                Some(length) if !is_rule || value.contains(['$', '!', '=']) => length,
                _ => value.len(),
            };
            let (value, rest) = value.split_at(length);
            header.rest.text = rest.trim_start_matches(|c: char| c == ',' || c.is_whitespace());
            if let Some(axis) = ["x", "y", "z"].iter().position(|&name| name == key) {
                let side = value.parse::<i64>().map_err(|_| {
                    line.error(format_args!("{key} = {} is not a size", quoted(value)))
                })?;
                header.sides[axis] = Some(side);
            } else if is_rule {
                header.rule = Some(Line {
                    text: value.trim_end_matches(','),
                    ..line
                })
                .filter(|rule| !rule.text.is_empty());
            }
            if header
                .rest
                .text
                .split('=')
                .next()
                .is_some_and(|next| next.contains(['$', '!']))
            {
                break;
            }
        }
        Ok(header)
    }

    pub fn declared_box(&self) -> Option<Bounds> {
        let sides = [self.sides[0]?, self.sides[1]?, self.sides[2].unwrap_or(1)];
        let is_usable = sides.iter().all(|side| (1..MAX_COORDINATE).contains(side));
        is_usable.then(|| Bounds {
            min: [0; 3],
            max: sides.map(|side| side - 1),
        })
    }
}

/// Whether a line is the first line of an RLE3 file, such as `3D version=1`.
pub fn is_first_line(line: Line) -> bool {
    let mut words = line.text.split_whitespace();
    words
        .next()
        .is_some_and(|word| word.eq_ignore_ascii_case("3D"))
        && words.next().is_none_or(|word| word.contains('='))
}
