//! Tries random rules, or relatives of one rule, and keeps the lively ones.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};
use rustc_hash::FxHashSet;

use super::liveliness;
use super::seed::item_seed;
use crate::life::{Dimensions, Edges, Family, Rule, SoupExtent, SoupRecipe, Topology, Totalistic};
use crate::scene::{Scene, Start, default_side};

/// A rule that scores less died, froze or turned to noise almost at once.
const MIN_SCORE: f64 = 0.005;

const STATES: [u16; 10] = [2, 2, 3, 4, 5, 5, 6, 8, 10, 16];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Find {
    pub index: u64,
    pub rule: Rule,
    /// The soup that it did best on.
    pub soup: SoupRecipe,
    pub score: f64,
}

#[derive(Clone, Debug)]
pub struct RuleSearch {
    pub topology: Topology,
    /// With one, item 0 is that rule itself, and the rest are mutations of it.
    pub parent: Option<Rule>,
    /// Their seeds are not used.
    pub soups: Vec<SoupRecipe>,
    pub seed: u64,
}

impl RuleSearch {
    pub fn new(dimensions: Dimensions, parent: Option<Rule>, seed: u64) -> Self {
        let (side, soups) = match dimensions {
            Dimensions::Two => (
                128,
                [
                    (SoupExtent::Side(24), 0.4),
                    (SoupExtent::Side(64), 0.2),
                    (SoupExtent::Full, 0.5),
                ],
            ),
            Dimensions::Three => (
                default_side(dimensions),
                [
                    (SoupExtent::Side(12), 0.4),
                    (SoupExtent::Side(24), 0.15),
                    (SoupExtent::Full, 0.5),
                ],
            ),
        };
        let soups = soups
            .map(|(extent, density)| SoupRecipe {
                extent,
                density,
                ..SoupRecipe::default()
            })
            .into();
        Self {
            topology: Topology::new(dimensions, [side; 3], Edges::Wrap),
            parent,
            soups,
            seed,
        }
    }

    pub fn try_item(&self, index: u64) -> Option<Find> {
        let seed = item_seed(self.seed, index);
        let mut dice = Dice(Xoshiro256PlusPlus::seed_from_u64(seed));
        let rule = match self.parent {
            Some(parent) if index == 0 => parent,
            Some(parent) => (0..=dice.below(3)).fold(parent, |rule, _| dice.mutate(rule)),
            None => dice.rule(self.topology.dimensions()),
        };
        let finds = self.soups.iter().map(|&soup| {
            let soup = SoupRecipe {
                seed: seed % 1_000_000,
                ..soup
            };
            Find {
                index,
                rule,
                soup,
                score: (liveliness::score(rule, self.topology, soup) * 1e4).round() / 1e4,
            }
        });
        finds
            .reduce(|best, find| if find.score > best.score { find } else { best })
            .filter(|find| find.score >= MIN_SCORE)
    }

    pub fn scene(&self, find: &Find) -> Scene {
        Scene {
            rule: find.rule,
            topology: self.topology,
            start: Start::Soup(find.soup),
            generation: 0,
        }
    }
}

/// A find, or the printed line of one.
pub trait Ranked {
    fn score_and_index(&self) -> (f64, u64);
    fn spelling(&self) -> String;
}

impl Ranked for Find {
    fn score_and_index(&self) -> (f64, u64) {
        (self.score, self.index)
    }

    fn spelling(&self) -> String {
        self.rule.to_string()
    }
}

/// Keeps the best `count`, each rule once. Ties go to the earlier item.
pub fn keep_best(finds: &mut Vec<impl Ranked>, count: usize) {
    finds.sort_by(|a, b| {
        let [(a_score, a_index), (b_score, b_index)] = [a, b].map(Ranked::score_and_index);
        b_score.total_cmp(&a_score).then(a_index.cmp(&b_index))
    });
    let mut seen = FxHashSet::default();
    finds.retain(|find| seen.insert(find.spelling()));
    finds.truncate(count);
}

/// Takes raw integers, so that a seed gives the same rules in every release.
struct Dice(Xoshiro256PlusPlus);

impl Dice {
    fn below(&mut self, limit: u8) -> u8 {
        (self.0.next_u64() % u64::from(limit)) as u8
    }

    /// A few runs of counts in each list. Lists drawn count by count are nearly all noise.
    fn rule(&mut self, dimensions: Dimensions) -> Rule {
        let mut rule = Totalistic::barren(dimensions)
            .with_states(STATES[usize::from(self.below(STATES.len() as u8))]);
        let most = rule.max_neighbours();
        // Birth on fewer neighbours than this spreads at the speed of light.
        let fewest_to_be_born = if dimensions == Dimensions::Two { 2 } else { 4 };
        for count in self.runs(0, most) {
            rule = if rule.survives(count) {
                rule
            } else {
                rule.toggling_survival(count)
            };
        }
        for count in self.runs(fewest_to_be_born, most) {
            rule = if rule.is_born(count) {
                rule
            } else {
                rule.toggling_birth(count)
            };
        }
        rule.into()
    }

    fn runs(&mut self, least: u8, most: u8) -> Vec<u8> {
        let run = |dice: &mut Self| {
            let span = most - least + 1;
            let first = least + dice.below(span).min(dice.below(span));
            first..=most.min(first + [0, 0, 1, 2, 3, most][usize::from(dice.below(6))])
        };
        (0..=self.below(3)).flat_map(|_| run(self)).collect()
    }

    fn mutate(&mut self, rule: Rule) -> Rule {
        match rule.family() {
            Family::Totalistic(rule) => self.mutate_totalistic(rule).into(),
        }
    }

    fn mutate_totalistic(&mut self, rule: Totalistic) -> Totalistic {
        let most = rule.max_neighbours();
        let count = self.below(most).min(self.below(most)) + 1;
        match self.below(5) {
            0 | 1 => rule.toggling_survival(count),
            2 | 3 => rule.toggling_birth(count),
            _ => rule.with_states((rule.states() + u16::from(self.below(5))).saturating_sub(2)),
        }
    }
}
