//! Runs soups until they settle, and counts the objects that they leave.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use rustc_hash::FxHashMap;

use super::object::{CellList, CycleCache, Object, cells_of};
use super::seed::item_seed;
use super::settling::{population_period, split};
use super::symmetry::Symmetries;
use super::{Identity, Kind};
use crate::life::{
    Dimensions, Limits, Rule, SoupExtent, SoupRecipe, Topology, Universe, UniverseError, Work,
};

/// A soup is cut off past these.
const SOUP_LIMITS: Limits = Limits::megabytes(50);
const MAX_GENERATIONS_2D: u64 = 30_000;
const MAX_GENERATIONS_3D: u64 = 3000;
const MAX_EXTRA_CELLS: u64 = 20_000;
/// A soup that sprays ships has few cells, and many chunks.
const MAX_WORK: Work = Work::milliseconds(150);
const MAX_FAILED_PROOFS: u32 = 24;

/// One kind of object. Soups that were cut off are the kind with no cells.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sighting {
    pub identity: Identity,
    /// Of a still life, an oscillator or a spaceship.
    pub code: Option<String>,
    pub count: u64,
    /// The index of the first soup that had it.
    pub first_soup: u64,
}

/// By canonical cells.
pub type Tally = BTreeMap<CellList, Sighting>;

pub fn add_to(tally: &mut Tally, cells: CellList, sighting: Sighting) {
    match tally.entry(cells) {
        Entry::Vacant(place) => _ = place.insert(sighting),
        Entry::Occupied(mut place) => {
            let total = place.get_mut();
            total.count += sighting.count;
            total.first_soup = total.first_soup.min(sighting.first_soup);
        }
    }
}

pub struct Census {
    rule: Rule,
    /// Its seed is the whole search's.
    soup: SoupRecipe,
    symmetries: Symmetries,
}

impl Census {
    pub fn new(rule: Rule, soup: SoupRecipe) -> Result<Self, UniverseError> {
        sown(rule, soup)?;
        Ok(Self {
            rule,
            soup,
            symmetries: Symmetries::of(&rule),
        })
    }

    /// The largest soup of which most settle. Larger ones leave more, and explode more often.
    pub fn suitable_soup(rule: Rule) -> SoupRecipe {
        let soups = Self::candidate_soups(rule.dimensions());
        let settling = soups.iter().find(|&&soup| Self::mostly_settles(rule, soup));
        settling.or(soups.last()).copied().unwrap_or_default()
    }

    /// The largest first.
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

    pub fn mostly_settles(rule: Rule, soup: SoupRecipe) -> bool {
        let mut cycles = CycleCache::new(rule);
        (0..8)
            .filter(|&seed| settle(&mut cycles, SoupRecipe { seed, ..soup }).is_none())
            .nth(1)
            .is_none()
    }

    pub fn soup_at(&self, index: u64) -> SoupRecipe {
        SoupRecipe {
            seed: item_seed(self.soup.seed, index),
            ..self.soup
        }
    }

    pub fn count(&self, indices: impl Iterator<Item = u64>) -> Tally {
        let mut cycles = CycleCache::new(self.rule);
        let mut tally = Tally::new();
        let mut forms = FxHashMap::default();
        for first_soup in indices {
            let Some(objects) = settle(&mut cycles, self.soup_at(first_soup)) else {
                add_to(
                    &mut tally,
                    CellList::new(),
                    Sighting {
                        identity: Identity::of_kind(Kind::Unknown),
                        code: None,
                        count: 1,
                        first_soup,
                    },
                );
                continue;
            };
            for object in objects {
                let ((cells, shift), code) = forms
                    .entry(object.cycle.phases[0].clone())
                    .or_insert_with(|| {
                        (
                            self.symmetries.canonical(&object.cycle),
                            self.symmetries.code(&object.cycle),
                        )
                    });
                add_to(
                    &mut tally,
                    cells.clone(),
                    Sighting {
                        identity: Identity::repeating(object.period() as u64, *shift),
                        code: Some(code.clone()),
                        count: 1,
                        first_soup,
                    },
                );
            }
        }
        tally
    }
}

fn sown(rule: Rule, soup: SoupRecipe) -> Result<Universe, UniverseError> {
    let mut universe = Universe::new(rule, Topology::infinite(rule.dimensions()), SOUP_LIMITS)?;
    universe.sow_recipe(soup)?;
    Ok(universe)
}

/// `None` if it was cut off.
fn settle(cycles: &mut CycleCache, soup: SoupRecipe) -> Option<Vec<Object>> {
    /// Counting cells costs about as much as a step. Every period has a multiple among these samples.
    const STRIDE: u64 = 4;
    let mut universe = sown(cycles.rule, soup).ok()?;
    let max_generations = if cycles.rule.dimensions() == Dimensions::Two {
        MAX_GENERATIONS_2D
    } else {
        MAX_GENERATIONS_3D
    };
    let mut populations = Vec::new();
    let mut next_proof = 0;
    let mut failed_proofs = 0;
    let mut work = Work::NONE;
    while universe.generation() < max_generations
        && failed_proofs < MAX_FAILED_PROOFS
        && work < MAX_WORK
    {
        let population = universe.population().total();
        populations.push(population);
        if population == 0 {
            return Some(Vec::new());
        } else if population > 3 * populations[0] + MAX_EXTRA_CELLS {
            return None;
        }
        let recent = &populations[populations.len().saturating_sub(200)..];
        if let Some((period, 0)) =
            population_period(recent, 6).filter(|_| universe.generation() >= next_proof)
        {
            if let Some(objects) = split(
                cycles,
                &cells_of(&universe)?,
                64.max(STRIDE as usize * period),
            ) {
                return Some(objects);
            }
            next_proof = universe.generation() * 9 / 8 + 24;
            failed_proofs += 1;
        }
        work += universe.advance_measured(STRIDE).ok()?;
    }
    None
}
