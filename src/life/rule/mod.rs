//! Rules: which cells survive, which are born, and how long the rest take to fade.

mod error;
mod names;
mod neighbourhood;
mod reading;
#[cfg(test)]
mod tests;
mod totalistic;
mod unsupported;

use std::fmt;
use std::str::FromStr;

pub use error::RuleError;
pub(crate) use names::PRESET_FILES;
pub use neighbourhood::Neighbourhood;
pub(crate) use reading::without_history;
pub(crate) use totalistic::Totalistic;

use super::Dimensions;

/// A `survive/birth/states` rule.
///
/// ```
/// use lifecube::{Dimensions, Rule};
///
/// let bays: Rule = "Life 4555".parse()?;
/// assert_eq!(bays.to_string(), "4-5/5/2/M");
/// assert_eq!("HighLife".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!(Rule::parse("/2/3", Dimensions::Two)?.states(), 3);
/// # Ok::<(), lifecube::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    family: Family,
}

/// Code that suits only one family matches on this, so the compiler lists what a new one must teach.
///
/// [`Rule`] is `Copy`, so a family with large tables has to keep a handle to them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Family {
    Totalistic(Totalistic),
}

impl Rule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Self = Self {
        family: Family::Totalistic(Totalistic::LIFE),
    };

    /// Reads a rule for a world of known dimensions. [`str::parse`] tells them from the spelling.
    pub fn parse(text: &str, dimensions: Dimensions) -> Result<Self, RuleError> {
        reading::read(text, Some(dimensions)).map(Self::from)
    }

    /// Whether it is a rule for a plane or for a space.
    pub fn dimensions(&self) -> Dimensions {
        match &self.family {
            Family::Totalistic(rule) => rule.dimensions(),
        }
    }

    /// Which cells count as neighbours.
    pub fn neighbourhood(&self) -> Neighbourhood {
        match &self.family {
            Family::Totalistic(rule) => rule.neighbourhood(),
        }
    }

    /// The number of states, from 2 to 256: empty, alive, and the rest fading.
    pub fn states(&self) -> u16 {
        match &self.family {
            Family::Totalistic(rule) => rule.states(),
        }
    }

    /// Whether a live cell with this many live neighbours stays alive.
    pub fn survives(&self, neighbours: u8) -> bool {
        match &self.family {
            Family::Totalistic(rule) => rule.survives(neighbours),
        }
    }

    /// Whether an empty cell with this many live neighbours comes alive.
    pub fn is_born(&self, neighbours: u8) -> bool {
        match &self.family {
            Family::Totalistic(rule) => rule.is_born(neighbours),
        }
    }

    pub(crate) fn family(&self) -> Family {
        self.family
    }
}

impl From<Totalistic> for Rule {
    fn from(rule: Totalistic) -> Self {
        Self {
            family: Family::Totalistic(rule),
        }
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        reading::read(text, None).map(Self::from)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.family {
            Family::Totalistic(rule) => rule.fmt(f),
        }
    }
}
