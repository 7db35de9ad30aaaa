//! Totalistic rules, which depend only on the number of live neighbours: `survive/birth/states`.

mod bays;
mod counts;
pub(super) mod parse;

use std::fmt;

use counts::Counts;

use super::Neighbourhood;
use super::emulated_rules::Inversion;
use crate::Dimensions;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Totalistic {
    dimensions: Dimensions,
    neighbourhood: Neighbourhood,
    survive: Counts,
    birth: Counts,
    states: u16,
}

impl Totalistic {
    pub const LIFE: Self = Self {
        dimensions: Dimensions::Two,
        neighbourhood: Neighbourhood::Moore,
        survive: Counts::of(&[2, 3]),
        birth: Counts::of(&[3]),
        states: 2,
    };

    pub fn dimensions(&self) -> Dimensions {
        self.dimensions
    }

    pub fn neighbourhood(&self) -> Neighbourhood {
        self.neighbourhood
    }

    pub fn states(&self) -> u16 {
        self.states
    }

    /// The counts for survival and for birth as text. A run of three or more is one item, with `dash` between its ends.
    pub fn count_items(&self, dash: &str) -> [Vec<String>; 2] {
        [self.survive, self.birth].map(|counts| counts.items(dash, 3))
    }

    pub fn survives(&self, neighbours: u8) -> bool {
        self.survive.contains(neighbours)
    }

    pub fn is_born(&self, neighbours: u8) -> bool {
        self.birth.contains(neighbours)
    }

    /// Whether a cell that is not fading is alive next.
    pub fn lives(&self, is_alive: bool, neighbours: u8) -> bool {
        if is_alive {
            self.survives(neighbours)
        } else {
            self.is_born(neighbours)
        }
    }

    pub fn from_fn(
        dimensions: Dimensions,
        neighbourhood: Neighbourhood,
        lives: impl Fn(bool, u8) -> bool,
    ) -> Self {
        let [survive, birth] = [true, false].map(|is_alive| {
            let counts =
                (0..=neighbourhood.size(dimensions)).filter(|&count| lives(is_alive, count));
            counts.fold(Counts::default(), Counts::toggled)
        });
        Self {
            dimensions,
            neighbourhood,
            survive,
            birth,
            states: 2,
        }
    }

    pub(super) fn inverted(&self, inversion: Inversion) -> Self {
        let most = self.max_neighbours();
        Self::from_fn(self.dimensions, self.neighbourhood, |is_alive, count| {
            let count = if inversion.before {
                most - count
            } else {
                count
            };
            self.lives(is_alive != inversion.before, count) != inversion.after
        })
    }

    /// The 3D rule with the same counts and states.
    pub fn in_3d(self) -> Self {
        Self {
            dimensions: Dimensions::Three,
            ..self
        }
    }

    pub fn max_neighbours(&self) -> u8 {
        self.neighbourhood.size(self.dimensions)
    }

    /// A 2D rule as `B3/S23/C2`, the form that is never mistaken for a 3D rule.
    pub fn labelled_rulestring(&self) -> String {
        format!(
            "B{}/S{}/C{}",
            self.birth.digits(),
            self.survive.digits(),
            self.states
        )
    }

    /// The rule in the notation of Golly's 3D.lua, if that script can run it.
    pub fn golly_3d_rulestring(&self) -> Option<String> {
        let suffix = match self.neighbourhood {
            Neighbourhood::Moore => "",
            Neighbourhood::Faces => "F",
            other => other.letter(),
        };
        let [survive, birth] = [self.survive, self.birth].map(|counts| counts.list("..", 3));
        (self.states == 2 && !self.is_born(0)).then(|| format!("3D{survive}/{birth}{suffix}"))
    }
}

/// Edits that keep a totalistic rule valid.
impl Totalistic {
    /// The rule under which nothing survives or is born.
    pub fn lifeless(dimensions: Dimensions) -> Self {
        Self {
            dimensions,
            survive: Counts::default(),
            birth: Counts::default(),
            ..Self::LIFE
        }
    }

    pub fn toggling_survival(self, neighbours: u8) -> Self {
        Self {
            survive: self
                .survive
                .toggled(neighbours)
                .up_to(self.max_neighbours()),
            ..self
        }
    }

    pub fn toggling_birth(self, neighbours: u8) -> Self {
        Self {
            birth: self.birth.toggled(neighbours).up_to(self.max_neighbours()),
            ..self
        }
    }

    pub fn with_states(self, states: u16) -> Self {
        Self {
            states: states.clamp(2, 256),
            ..self
        }
    }

    pub fn with_neighbourhood(self, neighbourhood: Neighbourhood) -> Self {
        let most = neighbourhood.size(self.dimensions);
        Self {
            neighbourhood,
            survive: self.survive.up_to(most),
            birth: self.birth.up_to(most),
            ..self
        }
    }
}

impl fmt::Display for Totalistic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = self.states;
        if self.dimensions == Dimensions::Three {
            let [survive, birth] = [self.survive, self.birth].map(|counts| counts.list("-", 2));
            return write!(
                f,
                "{survive}/{birth}/{states}/{}",
                self.neighbourhood.letter()
            );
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
