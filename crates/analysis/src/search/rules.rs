//! Tries random rules, or relatives of one rule, and keeps the lively ones.

use life::{Dimensions, Edges, Family, RangeRule, Rule, SoupExtent, SoupRecipe, Topology};
use rustc_hash::FxHashSet;
use scene::{Preset, Scene, Start, default_side};

use crate::batches::item_seed;
use crate::search::liveliness;
use crate::search::rule_generator::RuleGenerator;

/// A rule that scores less than this died, froze or turned to noise almost at once.
const MIN_SCORE: f64 = 0.005;

/// The soups for range rules, whose wide neighbourhoods see little of a soup but its density.
const RANGE_SOUPS: [(SoupExtent, f64); 2] =
    [(SoupExtent::Side(24), 0.5), (SoupExtent::Side(40), 0.25)];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Find {
    pub index: u64,
    pub rule: Rule,
    /// The soup on which the rule scored best.
    pub soup: SoupRecipe,
    pub score: f64,
}

#[derive(Clone, Debug)]
pub struct RuleSearch {
    pub topology: Topology,
    /// The rule to mutate, if any. Item 0 is then the parent itself.
    pub parent: Option<Rule>,
    /// The soups to try each rule on. Each item replaces their seeds with its own.
    pub soups: Vec<SoupRecipe>,
    pub seed: u64,
    /// Range rules to reshape. If there are any, the search's random rules are range rules.
    range_examples: Box<[RangeRule]>,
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
        let soups = match parent.map(|rule| rule.family()) {
            Some(Family::Range(_)) => &RANGE_SOUPS[..],
            Some(Family::Cyclic(_)) => &soups[2..],
            _ => &soups[..],
        };
        let soups = soups
            .iter()
            .map(|&(extent, density)| SoupRecipe {
                extent,
                density,
                ..SoupRecipe::default()
            })
            .collect();
        Self {
            topology: Topology::new(dimensions, [side; 3], Edges::Wrap),
            parent,
            soups,
            seed,
            range_examples: Box::default(),
        }
    }

    /// A search like [`Self::new`], except that its random rules are range rules if `current` is one.
    pub fn in_family_of(current: Rule, parent: Option<Rule>, seed: u64) -> Self {
        let dimensions = current.dimensions();
        let (None, Family::Range(own)) = (parent, current.family()) else {
            return Self::new(dimensions, parent, seed);
        };
        let presets = Preset::all()
            .iter()
            .filter_map(|preset| match preset.scene.rule.family() {
                Family::Range(rule) if rule.dimensions() == dimensions => Some(rule),
                _ => None,
            });
        Self {
            parent: None,
            range_examples: presets.chain([own]).collect(),
            ..Self::new(dimensions, Some(current), seed)
        }
    }

    pub fn try_item(&self, index: u64) -> Option<Find> {
        let seed = item_seed(self.seed, index);
        let mut generator = RuleGenerator::new(seed);
        let rule = match self.parent {
            Some(parent) => generator.relative(parent, index),
            None if self.range_examples.is_empty() => generator.rule(self.topology.dimensions()),
            None => generator.range_rule(&self.range_examples),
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
            inside: None,
            rule: find.rule,
            topology: self.topology,
            start: Start::Soup(find.soup),
            generation: 0,
        }
    }
}

/// A scored rule: either a [`Find`] or the line that is printed for one.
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
