//! The ways in which people write a row of cells, and the other lines that they put around the rows.

use std::borrow::Cow;

use super::legend::{distinct_marks, is_surely_empty};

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

const BETWEEN_SIDES: [char; 4] = [' ', '\t', ',', 'x'];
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
        (!is_prose(marks) && !is_size(marks)).then_some(marks.into())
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
    let has_letters = marks.len() > 2 && marks.iter().filter(is_letter).count() >= 2;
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
    let has_row = || text.contains(['[', '{']) && text.contains(',');
    if text.len() > SHORT_LINE || !text.contains(char::is_alphabetic) || has_row() {
        return None;
    }
    let text = text.to_lowercase().replace(":,:,", " z ");
    let (label, rest) = text.split_at(text.find(char::is_numeric).unwrap_or(text.len()));
    let mut words = label.split(|c: char| !c.is_alphabetic());
    let name = words.rfind(|it| !it.is_empty())?;
    let index = LAYER_WORDS.iter().position(|&word| word == name)?;
    let unsigned = label.strip_suffix(['-', '−']);
    let is_negative = unsigned.is_some_and(|it| !it.ends_with(name));
    match rest.split(|c: char| !c.is_numeric()).next()?.parse::<i32>() {
        Ok(z) => Some(Gap::Heading(if is_negative { -z } else { z }.into())),
        Err(_) => (index < 2).then_some(Gap::Comment),
    }
}
