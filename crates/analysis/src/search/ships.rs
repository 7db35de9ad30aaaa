//! Sweeps rules for spaceships: drops those that explode or die, and takes a census of the rest.

use std::collections::BTreeMap;

use life::{Dimensions, Rule, SoupExtent, SoupRecipe, Symmetry, Work};
use scene::Options;

use crate::batches::item_seed;
use crate::census::{ObjectCount, RunLimits, SoupRunner};
use crate::identify::{Emitter, emitters_in};
use crate::object::{CellList, FormCache, Object, RuleRange, split};
use crate::search::rule_generator::RuleGenerator;

/// The sides of soup to probe. A rule's soups go up to the first side at which few explode.
const SIDES: [u8; 4] = [16, 12, 9, 6];
const LEAST_SIDE: u8 = 5;
const PROBES: u64 = 6;

/// A rule counts as dying if its soups last fewer generations than this on average.
const MIN_LIFETIME: u64 = 8;

const DENSITIES: [f64; 4] = [0.2, 0.3, 0.4, 0.5];

/// The symmetries to draw from. Most ships are symmetric, and a symmetric soup has to get only a part of one right.
const SYMMETRIES: [Symmetry; 8] = {
    use Symmetry::{Full, Mirror, None, Rotate};
    [None, Mirror, Mirror, Rotate, Rotate, Rotate, Rotate, Full]
};

/// The number of consecutive soups that share a side, a density and a symmetry.
const SOUPS_PER_RECIPE: u64 = 20;

/// The work budgeted for each soup. A rule stops early once it has used the budget of all its soups.
const WORK_PER_SOUP: Work = Work::microseconds(500);

const MAX_GROWING_SOUPS: u32 = 4;

fn run_limits(dimensions: Dimensions) -> RunLimits {
    let is_2d = dimensions == Dimensions::Two;
    RunLimits {
        generations: if is_2d { 4000 } else { 600 },
        extra_cells: 1200,
        work: Work::milliseconds(8),
        failed_proofs: 4,
    }
}

pub struct ShipFind {
    pub rule: Rule,
    pub range: Option<RuleRange>,
    pub cells: CellList,
    /// The count's `first_soup` holds the index of the rule.
    pub counted: ObjectCount,
    /// The first soup that left the object.
    pub soup: SoupRecipe,
}

pub struct ShipSearch {
    pub dimensions: Dimensions,
    /// The rule to mutate, if any. Item 0 is then the parent itself.
    pub parent: Option<Rule>,
    pub seed: u64,
    pub soups_per_rule: u64,
    /// Any soup settings in these options apply to every soup.
    pub options: Options,
    /// The shortest period of oscillator to list. With `None`, oscillators are not listed.
    pub min_period: Option<u64>,
    /// Whether guns and puffers are looked for too.
    pub looks_for_guns: bool,
}

impl ShipSearch {
    pub fn try_item(&self, index: u64) -> Vec<ShipFind> {
        let seed = item_seed(self.seed, index);
        let mut generator = RuleGenerator::new(seed);
        let rule = match self.parent {
            Some(parent) => generator.relative(parent, index),
            None => generator.ship_rule(self.dimensions),
        };
        let mut sweep = RuleSweep {
            search: self,
            rule,
            index,
            runner: SoupRunner::new(rule, run_limits(self.dimensions)),
            forms: None,
            finds: BTreeMap::new(),
            growing_soups: 0,
        };
        if let Some(side) = sweep.largest_side(seed) {
            sweep.take_census(side, &mut generator, seed);
        }
        sweep.finds.into_values().collect()
    }

    fn soup(&self, side: u8, density: f64, symmetry: Symmetry, seed: u64) -> SoupRecipe {
        let soup = SoupRecipe {
            extent: SoupExtent::Side(side.into()),
            density,
            symmetry,
            seed,
        };
        SoupRecipe {
            seed,
            ..self.options.apply_to_soup(soup)
        }
    }
}

/// The state of the search within one rule.
struct RuleSweep<'a> {
    search: &'a ShipSearch,
    rule: Rule,
    index: u64,
    runner: SoupRunner,
    /// The cache is made on first use, since most rules never leave a ship.
    forms: Option<FormCache>,
    finds: BTreeMap<CellList, ShipFind>,
    growing_soups: u32,
}

impl RuleSweep<'_> {
    /// The largest side at which soups settle, or `None` if the rule explodes or dies.
    fn largest_side(&mut self, seed: u64) -> Option<u8> {
        let (side, lifetime) = SIDES.into_iter().find_map(|side| {
            let mut lifetimes = 0;
            let mut failures = 0;
            for probe in 0..PROBES {
                let soup = self.search.soup(side, 0.3, Symmetry::None, seed + probe);
                failures += u32::from(self.runner.settle_soup(soup).is_none());
                lifetimes += self.runner.generation();
                if failures > 1 {
                    return None;
                }
            }
            Some((side, lifetimes / PROBES))
        })?;
        (lifetime >= MIN_LIFETIME).then_some(side)
    }

    fn take_census(&mut self, largest_side: u8, generator: &mut RuleGenerator, seed: u64) {
        let search = self.search;
        let last_work = self.runner.spent + WORK_PER_SOUP.times(search.soups_per_rule);
        let mut soup = SoupRecipe::default();
        for number in 0..search.soups_per_rule {
            if self.runner.spent > last_work {
                break;
            }
            if number.is_multiple_of(SOUPS_PER_RECIPE) {
                let side = LEAST_SIDE + generator.below(largest_side - LEAST_SIDE + 1);
                // Even sides are favoured, since they give several times as many ships.
                let side = side - side % 2 * generator.below(2);
                soup = search.soup(
                    side,
                    generator.pick(&DENSITIES),
                    generator.pick(&SYMMETRIES),
                    0,
                );
            }
            soup.seed = item_seed(seed, number);
            match self.runner.settle_soup(soup) {
                Some(objects) => {
                    for object in &objects {
                        self.note_object(object, soup);
                    }
                }
                None => self.note_cut_off(soup),
            }
        }
    }

    fn note_object(&mut self, object: &Object, soup: SoupRecipe) {
        let is_slow = |least: u64| object.period() as u64 >= least.max(2);
        if !object.is_ship() && !self.search.min_period.is_some_and(is_slow) {
            return;
        }
        let forms = self.forms.get_or_insert_with(|| FormCache::new(&self.rule));
        let form = forms.of(&object.cycle);
        if let Some(find) = self.finds.get_mut(&form.cells) {
            find.counted.count += 1;
        } else if !self.is_several(object) {
            let find = ShipFind {
                rule: self.rule,
                range: RuleRange::of(&self.rule, &object.cycle),
                cells: form.cells.clone(),
                counted: ObjectCount {
                    identity: form.identity,
                    code: Some(form.code.clone()),
                    count: 1,
                    first_soup: self.index,
                },
                soup,
            };
            self.finds.insert(form.cells.clone(), find);
        }
    }

    /// Whether an object is really several that travel side by side, which a soup's split may count as one.
    fn is_several(&mut self, object: &Object) -> bool {
        let phases = &object.cycle.phases;
        phases.iter().take(4).any(|phase| {
            split(&mut self.runner.cycles, phase, phases.len())
                .is_some_and(|objects| objects.len() > 1)
        })
    }

    fn note_cut_off(&mut self, soup: SoupRecipe) {
        if !self.search.looks_for_guns || self.growing_soups == MAX_GROWING_SOUPS {
            return;
        }
        let Some(world) = self.runner.growing_world() else {
            return;
        };
        self.growing_soups += 1;
        for Emitter { identity, cells } in emitters_in(&mut self.runner.cycles, &world) {
            let unseen = ShipFind {
                rule: self.rule,
                range: None,
                cells: cells.clone(),
                counted: ObjectCount {
                    identity,
                    code: None,
                    count: 0,
                    first_soup: self.index,
                },
                soup,
            };
            self.finds.entry(cells).or_insert(unseen).counted.count += 1;
        }
    }
}
