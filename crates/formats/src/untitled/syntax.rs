//! The ways in which people write a row of cells, and the other lines that they put around the rows.

use std::borrow::Cow;

use super::legend::{distinct_marks, is_surely_empty};
use super::{Line, Result};

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    /// `|.#.|`
    Framed,
    /// `0,1,0`, with this character between the fields
    Delimited(char),
    /// `".#.",`
    Quoted,
    /// `[0, 1, 0],` in any brackets
    Array,
    /// `[ ][x][ ]`
    CheckBoxes,
    /// `.#.`
    Picture,
    /// `2: .#.`
    Numbered,
}

pub enum Token<'a> {
    /// A row of a picture.
    Marks(&'a str),
    /// A row of a table.
    Fields(&'a [&'a str]),
    /// The header of a list of cells, which names at least x and y.
    Header(&'a [&'a str]),
    /// A line of prose, split into fields if the syntax has any.
    Words(&'a [&'a str]),
    Gap(Gap),
}

/// A function that takes each token in turn, with its line.
pub type Visit<'a, 't> = &'a mut dyn FnMut(Line<'t>, Token) -> Result;

/// What lies between two rows, from the weakest sign of a new layer to the strongest.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gap {
    #[default]
    None,
    Blank,
    /// A comment, or a ruled line.
    Comment,
    /// The start of an inner array.
    Bracket,
    /// A heading, with the layer's z.
    Heading(i64),
}

impl Gap {
    /// The gap's strength, which is the same for every heading.
    pub fn rank(self) -> Self {
        self.min(Self::Heading(i64::MIN))
    }
}

/// The delimiters of a table. A comma comes late, since with another delimiter it may be a decimal mark.
pub const DELIMITERS: [char; 5] = [';', '\t', '|', ',', ' '];

pub const BETWEEN_SIDES: [char; 4] = [' ', '\t', ',', 'x'];
const BARS: [char; 4] = ['|', '│', '┃', '║'];

/// The words that come before a layer's number. The first two need no number.
const LAYER_WORDS: [&str; 7] = ["layer", "slice", "z", "plane", "level", "floor", "depth"];

/// The length of the longest heading, or line of sizes.
const SHORT_LINE: usize = 60;

impl Syntax {
    /// Lists every syntax. Of two that suit a text equally, the earlier one wins.
    pub fn all() -> impl Iterator<Item = Self> {
        use Syntax::*;
        let first = [Framed].into_iter().chain(DELIMITERS.map(Delimited));
        first.chain([Quoted, Array, CheckBoxes, Picture, Numbered])
    }

    /// Returns the marks in a line of a picture, if the line has this syntax.
    pub fn marks_in(self, line: &str) -> Option<Cow<'_, str>> {
        let in_box = |text: &str| match text.trim_start().strip_prefix('[')? {
            " " => Some('.'),
            mark => mark.parse::<char>().ok(),
        };
        let marks = match self {
            Self::Framed => inside_bars(line).filter(|inside| !inside.contains(BARS))?,
            Self::CheckBoxes => return line.strip_suffix(']')?.split(']').map(in_box).collect(),
            Self::Numbered => {
                let (number, marks) = line.trim_start().split_once(' ').unwrap_or((line, ""));
                let number = number.trim().trim_end_matches([':', '|']);
                number.parse::<u32>().ok()?;
                Some(marks).filter(|marks| !marks.contains(char::is_numeric))?
            }
            _ => line,
        };
        (!is_prose(marks)).then_some(marks.into())
    }
}

pub fn inside_bars(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix(BARS)?.strip_suffix(BARS)
}

fn is_unlike_cell(character: &char) -> bool {
    character.is_alphanumeric() && !"oOxX0".contains(*character)
}

pub fn is_prose(text: &str) -> bool {
    let marks = distinct_marks(text);
    let is_letter = |it: &&char| it.is_alphabetic() && is_unlike_cell(it);
    let letters = marks.iter().filter(is_letter).count() + usize::from(marks.contains(&'='));
    let has_letters = marks.len() > 2 && letters >= 2;
    // A line such as `tH......` is a row with too many marks.
    let is_dotted = || 3 * text.matches(is_surely_empty).count() >= 2 * text.trim().len();
    has_letters && !text.contains('$') && (text.trim().contains(' ') || !is_dotted())
}

/// Whether a line that starts with a comment's sign has words or a tag after it. If not, it may be a row of marks.
pub fn has_words(text: &str) -> bool {
    let mut odd = text.chars().filter(is_unlike_cell);
    let is_word = |first: char| first.is_uppercase() || text.contains(' ');
    odd.next()
        .is_some_and(|first| is_word(first) || odd.next().is_some())
}

/// Whether a line is sizes such as `6 4 2` or `3x3`, which files from programming courses often have.
pub fn is_size(text: &str) -> bool {
    let words = || text.split(BETWEEN_SIDES).filter(|it| !it.is_empty());
    let is_side = |word: &str| word.parse::<u32>().is_ok_and(|side| side > 0);
    // A line of only 0s and 1s may be a row of cells.
    let has_tens = || words().count() > 1 && text.contains("10");
    let is_large = || text.contains(|c| matches!(c, '2'..='9')) || has_tens();
    text.len() <= SHORT_LINE && words().all(is_side) && is_large()
}

/// Whether a line is like `-----`, `|---|---|` or the top of a frame.
pub fn is_ruled(text: &str) -> bool {
    let is_line = |c: char| "-=~_+|: ".contains(c) || ('─'..='╿').contains(&c);
    let strokes = ["--", "==", "~~", "__", "──", "━━", "══"];
    text.chars().all(is_line) && strokes.iter().any(|it| text.contains(it))
}

/// Reads a line that names a layer, such as `z=-1`, `Layer 2 of 5`, `Top layer` or MATLAB's `A(:,:,3) =`.
pub fn heading(text: &str) -> Option<Gap> {
    if text.len() > SHORT_LINE || !text.contains(|c: char| c.is_alphabetic() || c == ',') {
        return None;
    }
    // MATLAB writes (:,:,3), Julia [:, :, 3] and R , , 3.
    let from_r = text.strip_prefix(", , ").map(|z| format!("z {z}"));
    let text = from_r.unwrap_or(text.to_lowercase().replace(":, :,", ":,:,"));
    let text = text.replace(":,:,", " z ");
    let (label, rest) = text.split_at(text.find(char::is_numeric).unwrap_or(text.len()));
    let words = label.split(|c: char| !c.is_alphabetic());
    let mut words = words.filter(|it| !it.is_empty());
    let name = words.next_back()?;
    let index = LAYER_WORDS.iter().position(|&word| word == name)?;
    let (number, after) = rest.split_at(rest.find(|c: char| !c.is_numeric()).unwrap_or(rest.len()));
    // A line such as z=0..2 names several layers, and one such as z=0: [1, 1] has a row too.
    let next = after.trim_start_matches(|c| " .,:=-–&)][{andto".contains(c));
    if words.count() > 2 || label.contains('±') || next.starts_with(char::is_numeric) {
        return None;
    }
    let unsigned = label.strip_suffix(['-', '−']);
    let is_negative = unsigned.is_some_and(|it| !it.ends_with(name));
    match number.parse::<i32>() {
        Ok(z) => Some(Gap::Heading(if is_negative { -z } else { z }.into())),
        Err(_) => (index < 2).then_some(Gap::Comment),
    }
}
