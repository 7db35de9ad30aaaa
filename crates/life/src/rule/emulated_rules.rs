//! The equivalent rules that engines run in place of a rule: a faster family, or an emulation of birth on 0.

use super::{
    CENTRE, Family, Neighbourhood, NonTotalistic, RangeRule, Rule, Stencil, Totalistic,
    offset_of_bit,
};
use crate::{ALIVE, Dimensions, Topology};

#[doc(hidden)]
impl Rule {
    /// The rules to run from an even generation and from an odd one. They differ only under birth on 0.
    /// `None` if the rule would fill an infinite world and cannot be emulated.
    pub fn emulated_rules(&self, topology: Topology) -> Option<[Self; 2]> {
        let rule = self.in_fastest_family();
        if topology.is_bounded() || !rule.fills_empty_space() {
            return Some([rule; 2]);
        }
        if rule.states() > 2 || rule.dimensions() == Dimensions::Three {
            return None;
        }
        let pair = |full_stays_full, inverted: &dyn Fn(Inversion) -> Self| {
            Some(Inversion::for_birth_on_zero(full_stays_full).map(inverted))
        };
        match rule.family() {
            Family::Totalistic(rule) => pair(rule.survives(rule.max_neighbours()), &|it| {
                rule.inverted(it).into()
            }),
            Family::NonTotalistic(rule) => pair(rule.lives(0x1ff), &|it| rule.inverted(it).into()),
            Family::Range(rule) if rule.state_weights().is_none() => {
                pair(rule.lives(true, rule.count_if_all_in(ALIVE)), &|it| {
                    rule.inverted(it).into()
                })
            }
            Family::Range(_) | Family::Cyclic(_) | Family::Table(_) => None,
        }
    }

    /// Whether cells are stored inverted in every other generation, so that only even periods are real.
    pub fn alternates(&self, topology: Topology) -> bool {
        self.fills_empty_space()
            && self
                .emulated_rules(topology)
                .is_some_and(|[even, odd]| even != odd)
    }

    /// Whether the background is alive at this generation, so that the stored cells are the empty ones.
    pub fn is_inverted(&self, topology: Topology, generation: u64) -> bool {
        let can_invert = self.fills_empty_space() && self.allows_infinite_world();
        can_invert && !topology.is_bounded() && (generation % 2 == 1 || !self.alternates(topology))
    }

    /// Whether an empty world gains cells. An infinite world never does, since its background is not stored.
    pub fn fills(&self, topology: Topology) -> bool {
        topology.is_bounded() && self.fills_empty_space()
    }

    /// Whether the rule can run in an infinite world.
    pub fn allows_infinite_world(&self) -> bool {
        self.emulated_rules(Topology::infinite(self.dimensions()))
            .is_some()
    }

    /// The rule as a table of 3x3 squares, if it is a 2D rule of range 1 that such a table can express.
    pub fn as_non_totalistic(&self) -> Option<NonTotalistic> {
        match self.in_fastest_family().family() {
            Family::Totalistic(rule) if rule.dimensions() == Dimensions::Two => Some(rule.into()),
            Family::NonTotalistic(rule) => Some(rule),
            _ => None,
        }
    }

    /// The same rule in the fastest family that can express it. Most range rules of range 1 have a faster one.
    fn in_fastest_family(&self) -> Self {
        let Family::Range(rule) = self.family() else {
            return *self;
        };
        if rule.reach() > 1 || rule.is_triangular() || rule.state_weights().is_some() {
            return *self;
        }
        let neighbourhood = match (rule.stencil(), rule.dimensions()) {
            (Some(Stencil::Moore), _) => Neighbourhood::Moore,
            (Some(Stencil::VonNeumann), _) => Neighbourhood::Faces,
            (_, Dimensions::Two) => return to_non_totalistic(&rule).into(),
            (_, Dimensions::Three) => return *self,
        };
        let lives = |is_alive, count: u8| rule.lives(is_alive, count.into());
        let counting = Totalistic::from_fn(rule.dimensions(), neighbourhood, lives);
        counting.with_states(rule.states()).into()
    }
}

fn to_non_totalistic(rule: &RangeRule) -> NonTotalistic {
    NonTotalistic::from_fn(rule.states(), |square| {
        let is_alive =
            |offset| (0..9).any(|bit| square >> bit & 1 == 1 && offset_of_bit(bit) == offset);
        let counted = rule
            .neighbours(false)
            .filter(|&(offset, _)| is_alive(offset));
        rule.lives(
            square & CENTRE != 0,
            counted.map(|(_, weight)| weight).sum(),
        )
    })
}

/// A swap of live and empty cells, which lets a rule with birth on 0 run in an infinite world.
///
/// Such a rule fills all of empty space at once. A generation whose background is alive is therefore stored inverted,
/// as in Golly, and the rule is changed to match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Inversion {
    /// Whether the cells that the rule reads are stored inverted.
    pub before: bool,
    /// Whether the cells that the rule writes are stored inverted.
    pub after: bool,
}

impl Inversion {
    /// The inversions for the step from an even generation, and for the step from an odd one.
    pub fn for_birth_on_zero(full_space_stays_full: bool) -> [Self; 2] {
        let sides = if full_space_stays_full {
            [(true, true); 2]
        } else {
            [(false, true), (true, false)]
        };
        sides.map(|(before, after)| Self { before, after })
    }
}
