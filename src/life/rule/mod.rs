//! Rules: which cells survive, which are born, and how long the rest take to fade.

mod counts;
mod error;
mod neighbourhood;
mod parse;
#[cfg(test)]
mod tests;
mod unsupported;
mod words;

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use counts::Counts;
pub use error::RuleError;
pub use neighbourhood::Neighbourhood;

/// Whether a world is a plane or a space.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "u8", into = "u8")]
pub enum Dimensions {
    /// A plane.
    Two = 2,
    /// A space.
    Three = 3,
}

impl Dimensions {
    pub(crate) fn axes(self) -> usize {
        self as usize
    }
}

impl From<Dimensions> for u8 {
    fn from(dimensions: Dimensions) -> Self {
        dimensions as Self
    }
}

impl TryFrom<u8> for Dimensions {
    type Error = String;

    fn try_from(number: u8) -> Result<Self, String> {
        number.to_string().parse()
    }
}

impl FromStr for Dimensions {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text {
            "2" | "2d" | "2D" => Ok(Self::Two),
            "3" | "3d" | "3D" => Ok(Self::Three),
            _ => Err(format!("dimensions are 2 or 3, not {text:?}")),
        }
    }
}

impl fmt::Display for Dimensions {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}D", self.axes())
    }
}

/// A `survive/birth/states` rule.
///
/// ```
/// use lifecube::{Dimensions, Rule};
///
/// let bays: Rule = "Life 4555".parse()?;
/// assert_eq!(bays.to_string(), "4-5/5/2/M");
/// assert_eq!(Rule::parse("/2/3", Dimensions::Two)?.states(), 3);
/// # Ok::<(), lifecube::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    dimensions: Dimensions,
    neighbourhood: Neighbourhood,
    survive: Counts,
    birth: Counts,
    states: u16,
}

impl Rule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Self = Self {
        dimensions: Dimensions::Two,
        neighbourhood: Neighbourhood::Moore,
        survive: Counts::of(&[2, 3]),
        birth: Counts::of(&[3]),
        states: 2,
    };

    /// Reads a rule for a world of known dimensions. [`str::parse`] tells them from the spelling.
    pub fn parse(text: &str, dimensions: Dimensions) -> Result<Self, RuleError> {
        parse::in_dimensions(text, dimensions)
    }

    /// Whether it is a rule for a plane or for a space.
    pub fn dimensions(&self) -> Dimensions {
        self.dimensions
    }

    /// Which cells count as neighbours.
    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    /// The number of states, from 2 to 256: empty, alive, and the rest fading.
    pub fn states(&self) -> u16 {
        self.states
    }

    /// Whether a live cell with this many live neighbours stays alive.
    pub fn survives(&self, neighbours: u8) -> bool {
        self.survive.contains(neighbours)
    }

    /// Whether an empty cell with this many live neighbours comes alive.
    pub fn is_born(&self, neighbours: u8) -> bool {
        self.birth.contains(neighbours)
    }

    pub(crate) fn max_neighbours(&self) -> u8 {
        self.neighbourhood.size(self.dimensions)
    }

    /// A 2D rule in the form that is never taken for a 3D one.
    pub(crate) fn labelled_spelling(&self) -> String {
        format!("B{}/S{}/C{}", self.birth.digits(), self.survive.digits(), self.states)
    }

    /// The rule as Golly's 3D script spells it, where that can run it.
    pub(crate) fn golly_3d_spelling(&self) -> Option<String> {
        let suffix = match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Faces => "F",
            other => other.letter(),
        };
        let [survive, birth] = [self.survive, self.birth].map(|counts| counts.list("..", 3));
        (self.states == 2 && !self.is_born(0)).then(|| format!("3D{survive}/{birth}{suffix}"))
    }
}

/// Small changes, each of which keeps a rule valid.
impl Rule {
    /// The rule under which nothing survives or is born.
    pub(crate) fn barren(dimensions: Dimensions) -> Self {
        Self { dimensions, survive: Counts::default(), birth: Counts::default(), ..Self::LIFE }
    }

    pub(crate) fn toggling_survival(self, neighbours: u8) -> Self {
        Self { survive: self.survive.toggled(neighbours).up_to(self.max_neighbours()), ..self }
    }

    pub(crate) fn toggling_birth(self, neighbours: u8) -> Self {
        Self { birth: self.birth.toggled(neighbours).up_to(self.max_neighbours()), ..self }
    }

    pub(crate) fn with_states(self, states: u16) -> Self {
        Self { states: states.clamp(2, 256), ..self }
    }

    pub(crate) fn with_neighbourhood(self, neighbourhood: Neighbourhood) -> Self {
        let most = neighbourhood.size(self.dimensions);
        Self {
            neighbourhood,
            survive: self.survive.up_to(most),
            birth: self.birth.up_to(most),
            ..self
        }
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse::by_spelling(text)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = self.states;
        if self.dimensions == Dimensions::Three {
            let [survive, birth] = [self.survive, self.birth].map(|counts| counts.list("-", 2));
            return write!(f, "{survive}/{birth}/{states}/{}", self.neighbourhood.letter());
        }
        let [survive, birth] = [self.survive, self.birth].map(Counts::digits);
        let suffix = match self.neighbourhood {
            Neighbourhood::Faces => "V",
            Neighbourhood::Hexagonal => "H",
            _ => "",
        };
        match states {
            2 => write!(f, "B{birth}/S{survive}{suffix}"),
            _ => write!(f, "{survive}/{birth}/{states}{suffix}"),
        }
    }
}
