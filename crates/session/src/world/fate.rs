//! Notices that a running world has died or begun to repeat.

use borsh::{BorshDeserialize, BorshSerialize};
use life::{EngineChoice, Population, Universe, Work};
use rustc_hash::{FxHashMap, FxHashSet};

const MAX_REMEMBERED: usize = 20_000;

const LARGE_POPULATION: u64 = 200_000;

/// The most stepping spent on finding the exact period.
const MAX_CHECK_WORK: Work = Work::milliseconds(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Fate {
    Empty,
    /// The world repeats. A period of 1 means that it stands still.
    Repeats {
        period: u64,
    },
}

/// Watches the generations that are shown for a repeat. The watcher must be reset when the world is edited or rewound.
#[derive(Default)]
pub(crate) struct FateWatcher {
    seen_at: FxHashMap<u64, u64>,
    populations: FxHashSet<[u64; 2]>,
    /// The result of checking a suspected repeat, or `None` until one has been checked.
    verdict: Option<Option<Fate>>,
}

impl FateWatcher {
    pub fn watch(&mut self, universe: &Universe, population: Population) -> Option<Fate> {
        if population.total() == 0 && !universe.rule().fills(universe.topology()) {
            return Some(Fate::Empty);
        }
        if self.verdict.is_none() && self.may_repeat(population, universe.engine()) {
            if self.seen_at.len() == MAX_REMEMBERED {
                self.seen_at.clear();
            }
            let earlier = *self
                .seen_at
                .entry(universe.cells().fingerprint())
                .or_insert(universe.generation());
            if earlier < universe.generation() {
                self.verdict = Some(
                    period(universe, universe.generation() - earlier)
                        .map(|period| Fate::Repeats { period }),
                );
            }
        }
        self.verdict.flatten()
    }

    /// Whether the cells are worth fingerprinting.
    /// A large world or one on the GPU is costly to read, and waits until its population recurs.
    fn may_repeat(&mut self, population: Population, engine: EngineChoice) -> bool {
        if self.populations.len() == MAX_REMEMBERED {
            self.populations.clear();
        }
        let is_cheap = engine == EngineChoice::Hashlife
            || (engine == EngineChoice::Chunked && population.total() < LARGE_POPULATION);
        is_cheap
            || !self
                .populations
                .insert([population.alive, population.fading])
    }
}

/// Finds the exact period. Generations are skipped at high speed, so the `gap` between two sightings is a multiple of it.
fn period(universe: &Universe, gap: u64) -> Option<u64> {
    let mut copy = universe.clone();
    let fingerprint = universe.cells().fingerprint();
    let alternates = universe.rule().alternates(universe.topology());
    let mut work = Work::NONE;
    for period in 1..=gap {
        work += Work::LEAST + copy.advance_measured(1).ok()?;
        if gap.is_multiple_of(period)
            && (period.is_multiple_of(2) || !alternates)
            && copy.cells().fingerprint() == fingerprint
            && copy.pattern().ok()? == universe.pattern().ok()?
        {
            return Some(period);
        } else if work > MAX_CHECK_WORK {
            break;
        }
    }
    None
}
