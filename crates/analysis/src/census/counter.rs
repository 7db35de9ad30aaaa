//! Runs soups until they settle, and counts the objects that they leave.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::convert::Infallible;
use std::sync::Arc;

use life::{Cell, Dimensions, Rule, SoupExtent, SoupRecipe, Topology, Universe, UniverseError};
use rustc_hash::FxHashMap;

use super::soup_runner::{RunLimits, SOUP_LIMITS, SoupRunner};
use crate::batches::{BatchRunner, Items, item_seed};
use crate::identify::emitters_in;
use crate::object::{CanonicalForm, CellList, FormCache};
use crate::{Identity, Kind};

/// The longest that any soup runs. A longer period in a file cannot have come from a census.
const MAX_PERIOD_TO_RUN: u64 = 30_000;

/// How often one kind of object turned up. Soups that were cut off count as a kind with no cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ObjectCount {
    pub identity: Identity,
    /// The object's code. Guns and puffers have none.
    pub code: Option<String>,
    pub count: u64,
    /// The index of the first soup that left the object.
    pub first_soup: u64,
}

/// The count of each kind of object, keyed by its canonical cells.
pub type Tally = BTreeMap<CellList, ObjectCount>;

pub fn add_to(tally: &mut Tally, cells: CellList, counted: ObjectCount) {
    match tally.entry(cells) {
        Entry::Vacant(place) => _ = place.insert(counted),
        Entry::Occupied(mut place) => {
            let total = place.get_mut();
            total.count += counted.count;
            total.first_soup = total.first_soup.min(counted.first_soup);
        }
    }
}

#[derive(Clone, Copy)]
pub struct Census {
    rule: Rule,
    /// The recipe for every soup. Each soup's seed is derived from the recipe's seed.
    soup: SoupRecipe,
}

impl Census {
    /// The most soups to count in one batch. A larger batch keeps more objects in memory.
    pub const MAX_BATCH_SIZE: u64 = 128;

    pub fn new(rule: Rule, soup: SoupRecipe) -> Result<Self, UniverseError> {
        Universe::new(rule, Topology::infinite(rule.dimensions()), SOUP_LIMITS)?
            .sow_recipe(soup)?;
        Ok(Self { rule, soup })
    }

    /// The largest soup that usually settles under `rule`. Larger soups leave more objects, and explode more often.
    pub fn suitable_soup(rule: Rule) -> SoupRecipe {
        let soups = Self::candidate_soups(rule.dimensions());
        let settling = soups.iter().find(|&&soup| Self::mostly_settles(rule, soup));
        settling.or(soups.last()).copied().unwrap_or_default()
    }

    /// The soups that a census may use, largest first.
    pub fn candidate_soups(dimensions: Dimensions) -> Vec<SoupRecipe> {
        let candidates: &[(u32, f64)] = match dimensions {
            Dimensions::Two => &[(16, 0.5), (8, 0.4), (5, 0.4)],
            Dimensions::Three => &[(40, 0.2), (20, 0.25), (12, 0.3), (7, 0.3), (4, 0.4)],
        };
        let soup = |&(side, density): &(u32, f64)| SoupRecipe {
            extent: SoupExtent::Side(side),
            density,
            ..SoupRecipe::default()
        };
        candidates.iter().map(soup).collect()
    }

    fn mostly_settles(rule: Rule, soup: SoupRecipe) -> bool {
        let mut runner = SoupRunner::new(rule, RunLimits::of_census(rule.dimensions()));
        (0..8)
            .filter(|&seed| runner.settle_soup(SoupRecipe { seed, ..soup }).is_none())
            .nth(1)
            .is_none()
    }

    pub fn rule(&self) -> Rule {
        self.rule
    }

    pub fn soup_at(&self, index: u64) -> SoupRecipe {
        SoupRecipe {
            seed: item_seed(self.soup.seed, index),
            ..self.soup
        }
    }

    /// Counts the soups whose indices are the runner's items.
    pub fn tally(&self, runner: &BatchRunner) -> Tally {
        let new_worker = || {
            let mut counter = self.counter();
            move |items: Items| counter.count(items)
        };
        let mut total = Tally::new();
        let Ok(()) = runner.run(new_worker, |_, batch| {
            for (cells, counted) in batch {
                add_to(&mut total, cells, counted);
            }
            Ok::<_, Infallible>(())
        });
        total
    }

    pub fn counter(&self) -> SoupCounter {
        SoupCounter {
            census: *self,
            runner: SoupRunner::new(self.rule, RunLimits::of_census(self.rule.dimensions())),
            forms: FormCache::new(&self.rule),
        }
    }
}

/// Counts soups for a census on one thread. A counter caches the objects that it meets, and so speeds up.
pub struct SoupCounter {
    census: Census,
    runner: SoupRunner,
    forms: FormCache,
}

impl SoupCounter {
    pub fn count(&mut self, indices: impl Iterator<Item = u64>) -> Tally {
        let mut tally = Tally::new();
        // Forms are keyed by address, since comparing their cells would take as long as running the soups.
        let mut seen = FxHashMap::<*const CanonicalForm, (Arc<CanonicalForm>, u64, u64)>::default();
        for index in indices {
            let Some(objects) = self.runner.settle_soup(self.census.soup_at(index)) else {
                self.count_cut_off(&mut tally, index);
                continue;
            };
            for object in objects {
                let form = self.forms.of(&object.cycle);
                let (_, count, _) = seen.entry(Arc::as_ptr(&form)).or_insert((form, 0, index));
                *count += 1;
            }
        }
        for (form, count, first_soup) in seen.into_values() {
            let counted = ObjectCount {
                identity: form.identity,
                code: Some(form.code.clone()),
                count,
                first_soup,
            };
            add_to(&mut tally, form.cells.clone(), counted);
        }
        tally
    }

    /// The canonical form of `cells`, if they repeat within `period`.
    pub fn form_of(&mut self, cells: &[Cell], period: u64) -> Option<Arc<CanonicalForm>> {
        let longest = period.min(MAX_PERIOD_TO_RUN) as usize;
        let object = self.runner.cycles.object(cells, longest)?;
        Some(self.forms.of(&object.cycle))
    }

    /// Counts a soup that was cut off, and any guns and puffers in it. A soup with either never settles.
    fn count_cut_off(&mut self, tally: &mut Tally, index: u64) {
        let once = |identity| ObjectCount {
            identity,
            code: None,
            count: 1,
            first_soup: index,
        };
        add_to(
            tally,
            CellList::new(),
            once(Identity::of_kind(Kind::Unknown)),
        );
        if let Some(world) = self.runner.growing_world() {
            for emitter in emitters_in(&mut self.runner.cycles, &world) {
                add_to(tally, emitter.cells, once(emitter.identity));
            }
        }
    }
}
