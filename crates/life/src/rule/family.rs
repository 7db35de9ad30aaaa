//! [`Rule`], and the questions that a rule of any family can answer.

#![warn(missing_docs)]

use std::fmt;

use super::{Cyclic, Neighbourhood, NonTotalistic, RangeRule, Stencil, Table, Totalistic};
use crate::{Dimensions, Position};

/// A rule of any family: `survive/birth/states`, non-totalistic, range, cyclic or table.
///
/// ```
/// # use lifecube_life as lifecube;
/// use lifecube::{Dimensions, Rule};
///
/// let bays: Rule = "Life 4555".parse()?;
/// assert_eq!(bays.to_string(), "4-5/5/2/M");
/// assert_eq!("HighLife".parse::<Rule>()?.to_string(), "B36/S23");
/// assert_eq!(Rule::parse("/2/3", Dimensions::Two)?.states(), 3);
/// assert_eq!("b2-a/s12".parse::<Rule>()?.to_string(), "B2-a/S12");
/// # Ok::<(), lifecube::RuleError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rule {
    family: Family,
}

/// A rule's family. Code that is specific to a family matches on this, so the compiler lists what a new family needs.
///
/// [`Rule`] is `Copy`, so a family keeps its data inline, or holds a `&'static` to data that is never freed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    /// Depends on how many adjacent cells are alive, as `B3/S23` and `4/4/5` do.
    Totalistic(Totalistic),
    /// Depends on how the adjacent live cells are arranged, as `B2-a/S12` does. 2D only.
    NonTotalistic(NonTotalistic),
    /// Counts over a wide neighbourhood, as `R5,C0,M1,S34..58,B34..45,NM` does.
    Range(RangeRule),
    /// Moves cells round a cycle of states, as `R1/T3/C4/NM` does.
    Cyclic(Cyclic),
    /// Looks up the next state in a Golly `.rule` file. 2D only.
    Table(&'static Table),
}

impl Rule {
    /// Conway's Life, `B3/S23`.
    pub const LIFE: Self = Self {
        family: Family::Totalistic(Totalistic::LIFE),
    };

    /// Whether the rule is 2D or 3D.
    pub fn dimensions(&self) -> Dimensions {
        match &self.family {
            Family::Totalistic(rule) => rule.dimensions(),
            Family::Range(rule) => rule.dimensions(),
            Family::Cyclic(rule) => rule.dimensions,
            Family::NonTotalistic(_) | Family::Table(_) => Dimensions::Two,
        }
    }

    /// Which adjacent cells count as neighbours. A shape that [`Neighbourhood`] has no name for is reported as Moore.
    pub fn neighbourhood(&self) -> Neighbourhood {
        let stencil = match &self.family {
            Family::Totalistic(rule) => return rule.neighbourhood(),
            Family::NonTotalistic(rule) => return rule.neighbourhood(),
            Family::Range(rule) => rule.stencil(),
            Family::Cyclic(rule) => Some(rule.stencil),
            Family::Table(table) => match table.inputs().len() {
                5 => Some(Stencil::VonNeumann),
                7 => Some(Stencil::Hexagon),
                _ => None,
            },
        };
        match stencil {
            Some(Stencil::VonNeumann) => Neighbourhood::Faces,
            Some(Stencil::Hexagon) => Neighbourhood::Hexagonal,
            _ => Neighbourhood::Moore,
        }
    }

    /// The number of states, from 2 to 256: empty, alive, and the rest fading. Cyclic rules and
    /// tables give them meanings of their own.
    pub fn states(&self) -> u16 {
        match &self.family {
            Family::Totalistic(rule) => rule.states(),
            Family::NonTotalistic(rule) => rule.states(),
            Family::Range(rule) => rule.states(),
            Family::Cyclic(rule) => rule.states,
            Family::Table(table) => table.states(),
        }
    }

    /// Whether a live cell with this many live neighbours stays alive, however they are arranged. Always
    /// false for a cyclic rule or a table.
    pub fn survives(&self, neighbours: u8) -> bool {
        self.lives(true, neighbours)
    }

    /// Whether an empty cell with this many live neighbours is born, however they are arranged. Always
    /// false for a cyclic rule or a table.
    pub fn is_born(&self, neighbours: u8) -> bool {
        self.lives(false, neighbours)
    }

    fn lives(&self, is_alive: bool, neighbours: u8) -> bool {
        match &self.family {
            Family::Totalistic(rule) => rule.lives(is_alive, neighbours),
            Family::NonTotalistic(rule) => rule.always_lives(is_alive, neighbours),
            Family::Range(rule) => rule.lives(is_alive, neighbours.into()),
            Family::Cyclic(_) | Family::Table(_) => false,
        }
    }
}

#[doc(hidden)]
impl Rule {
    pub fn family(&self) -> Family {
        self.family
    }

    /// The same rule with another number of states. A table is returned unchanged.
    pub fn with_states(self, states: u16) -> Self {
        match self.family {
            Family::Totalistic(rule) => rule.with_states(states).into(),
            Family::NonTotalistic(rule) => rule.with_states(states).into(),
            Family::Range(rule) => rule.with_states(states).into(),
            Family::Cyclic(rule) => Cyclic {
                states: states.clamp(2, 256),
                ..rule
            }
            .into(),
            Family::Table(_) => self,
        }
    }

    /// The rule's table, unless that is built in. Such a table must be saved with its world, since its name
    /// alone cannot find it.
    pub fn custom_table(&self) -> Option<&'static Table> {
        match self.family {
            Family::Table(table) if !table.is_built_in() => Some(table),
            _ => None,
        }
    }

    /// How many cells away a neighbour can be.
    pub fn reach(&self) -> i64 {
        match &self.family {
            Family::Range(rule) => rule.reach().into(),
            Family::Cyclic(rule) => rule.range.into(),
            Family::Totalistic(_) | Family::NonTotalistic(_) | Family::Table(_) => 1,
        }
    }

    /// The offsets of a cell's neighbours. `is_flipped` is for an upside-down cell of a triangular grid.
    pub fn neighbours(&self, is_flipped: bool) -> Vec<Position> {
        let mut offsets: Vec<_> = match &self.family {
            Family::Totalistic(_) | Family::NonTotalistic(_) => {
                let offsets = self.neighbourhood().offsets(self.dimensions());
                offsets.map(|offset| offset.steps()).collect()
            }
            Family::Range(rule) => rule
                .neighbours(is_flipped)
                .map(|(offset, _)| offset)
                .collect(),
            Family::Cyclic(rule) => rule.offsets().collect(),
            Family::Table(table) => table
                .inputs()
                .iter()
                .copied()
                .map(Table::offset_of)
                .collect(),
        };
        offsets.retain(|&offset| offset != [0; 3]);
        offsets
    }

    /// Whether a pattern behaves the same when moved by `shift`. False only if that would flip the cells of
    /// a triangular grid.
    pub fn allows_shift(&self, shift: Position) -> bool {
        let is_triangular = matches!(self.family, Family::Range(rule) if rule.is_triangular());
        !is_triangular || (shift[0] ^ shift[1]) & 1 == 0
    }

    /// Whether states 2 and up are those of a dying cell, and have no meaning of their own.
    pub fn states_fade(&self) -> bool {
        !matches!(self.family, Family::Cyclic(_) | Family::Table(_))
    }

    /// Whether an empty cell with only empty neighbours is born, as under birth on 0.
    pub fn fills_empty_space(&self) -> bool {
        match &self.family {
            Family::Totalistic(rule) => rule.is_born(0),
            Family::NonTotalistic(rule) => rule.lives(0),
            Family::Range(rule) => rule.lives(false, rule.count_if_all_in(0)),
            Family::Cyclic(_) => false,
            Family::Table(table) => table.next(&[0; 9]) != 0,
        }
    }
}

impl From<Totalistic> for Rule {
    fn from(rule: Totalistic) -> Self {
        let family = Family::Totalistic(rule);
        Self { family }
    }
}

impl From<NonTotalistic> for Rule {
    fn from(rule: NonTotalistic) -> Self {
        let family = rule
            .as_totalistic()
            .map_or(Family::NonTotalistic(rule), Family::Totalistic);
        Self { family }
    }
}

impl From<RangeRule> for Rule {
    fn from(rule: RangeRule) -> Self {
        let family = Family::Range(rule);
        Self { family }
    }
}

impl From<Cyclic> for Rule {
    fn from(rule: Cyclic) -> Self {
        let family = Family::Cyclic(rule);
        Self { family }
    }
}

impl From<&'static Table> for Rule {
    fn from(table: &'static Table) -> Self {
        let family = Family::Table(table);
        Self { family }
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.family {
            Family::Totalistic(rule) => rule.fmt(f),
            Family::NonTotalistic(rule) => rule.fmt(f),
            Family::Range(rule) => rule.fmt(f),
            Family::Cyclic(rule) => rule.fmt(f),
            Family::Table(table) => f.write_str(table.name()),
        }
    }
}
