//! The range of rules under which an object behaves identically.

use std::fmt;

use life::{ALIVE, Family, Position, Rule, Totalistic, add};
use rustc_hash::FxHashMap;

use crate::object::Cycle;

/// The totalistic rules that list every count of `least`, and no count outside `most`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RuleRange {
    least: Totalistic,
    most: Totalistic,
}

fn totalistic(rule: &Rule) -> Option<Totalistic> {
    match rule.family() {
        Family::Totalistic(rule) => Some(rule),
        _ => None,
    }
}

/// Whether `wider` has the same states and neighbourhood as `rule`, and lists every count that `rule` lists.
fn is_within(rule: &Totalistic, wider: &Totalistic) -> bool {
    let grid = |rule: &Totalistic| (rule.dimensions(), rule.neighbourhood(), rule.states());
    let keeps = |is_alive, count| !rule.lives(is_alive, count) || wider.lives(is_alive, count);
    grid(rule) == grid(wider) && (0..=26).all(|count| keeps(false, count) && keeps(true, count))
}

impl RuleRange {
    pub fn between(least: &Rule, most: &Rule) -> Option<Self> {
        Some(Self {
            least: totalistic(least)?,
            most: totalistic(most)?,
        })
    }

    /// The range for a cycle: counts that no cell ever has may be listed or not.
    /// Returns `None` unless the rule is totalistic.
    pub fn of(rule: &Rule, cycle: &Cycle) -> Option<Self> {
        let own = totalistic(rule).filter(|rule| !rule.is_born(0))?;
        let offsets = rule.neighbours(false);
        // The neighbour counts that occur, as one bit set for empty cells and one for live cells.
        // Empty space has the count 0.
        let mut met = [1u32, 0];
        for phase in &cycle.phases {
            let mut places = FxHashMap::<Position, (u8, u8)>::default();
            for cell in phase {
                places.entry(cell.position).or_default().0 = cell.state;
                for &offset in offsets.iter().filter(|_| cell.state == ALIVE) {
                    places.entry(add(cell.position, offset)).or_default().1 += 1;
                }
            }
            for (state, count) in places.into_values().filter(|&(state, _)| state <= ALIVE) {
                met[usize::from(state)] |= 1 << count;
            }
        }
        let with_unmet = |outcome: bool| {
            let lives = |is_alive, count| match met[usize::from(is_alive)] >> count & 1 {
                1 => own.lives(is_alive, count),
                _ => outcome,
            };
            Totalistic::from_fn(own.dimensions(), own.neighbourhood(), lives)
                .with_states(own.states())
        };
        Some(Self {
            least: with_unmet(false),
            most: with_unmet(true),
        })
    }

    pub fn least(&self) -> Rule {
        self.least.into()
    }

    pub fn most(&self) -> Rule {
        self.most.into()
    }

    pub fn contains(&self, rule: &Rule) -> bool {
        totalistic(rule)
            .is_some_and(|rule| is_within(&self.least, &rule) && is_within(&rule, &self.most))
    }

    /// Whether some rule is in both ranges.
    pub fn overlaps(&self, other: &Self) -> bool {
        is_within(&self.least, &other.most) && is_within(&other.least, &self.most)
    }
}

impl fmt::Display for RuleRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} to {}", self.least, self.most)
    }
}
