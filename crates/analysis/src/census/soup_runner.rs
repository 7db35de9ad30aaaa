//! Runs soups and other small patterns until they settle or are cut off.

use life::{Cell, Dimensions, Limits, Rule, ScratchWorld, SoupRecipe, Universe, Work};

use crate::object::{CycleCache, Object, population_period, split};

pub const SOUP_LIMITS: Limits = Limits::megabytes(50);

/// The generations between samples of the population, since counting costs about as much as a step.
/// Every period has a multiple among the samples.
const STRIDE: u64 = 4;

/// A period is looked for among this many samples.
const RECENT_SAMPLES: usize = 200;

/// The limits at which a run is cut off.
#[derive(Clone, Copy)]
pub struct RunLimits {
    pub generations: u64,
    /// The cells allowed beyond three times the starting population.
    pub extra_cells: u64,
    /// The work allowed. A soup that sprays ships has few cells, but many chunks to step.
    pub work: Work,
    pub failed_proofs: u32,
}

impl RunLimits {
    pub fn of_census(dimensions: Dimensions) -> Self {
        Self {
            generations: match dimensions {
                Dimensions::Two => 30_000,
                Dimensions::Three => 3000,
            },
            extra_cells: 20_000,
            work: Work::milliseconds(150),
            failed_proofs: 24,
        }
    }
}

pub struct SoupRunner {
    pub cycles: CycleCache,
    limits: RunLimits,
    world: ScratchWorld,
    /// The population samples of the last run.
    populations: Vec<u64>,
    repeats: RepeatFilter,
    /// The work spent on all runs so far.
    pub spent: Work,
}

impl SoupRunner {
    pub fn new(rule: Rule, limits: RunLimits) -> Self {
        Self {
            cycles: CycleCache::new(rule),
            limits,
            world: ScratchWorld::new(rule, SOUP_LIMITS),
            populations: Vec::new(),
            repeats: RepeatFilter::new(),
            spent: Work::NONE,
        }
    }

    /// The objects that a soup leaves, or `None` if it was cut off.
    pub fn settle_soup(&mut self, soup: SoupRecipe) -> Option<Vec<Object>> {
        self.populations.clear();
        self.world.sow(soup)?;
        self.settle()
    }

    pub fn settle_cells(&mut self, cells: &[Cell]) -> Option<Vec<Object>> {
        self.populations.clear();
        self.world.load(cells)?;
        self.settle()
    }

    /// The generation at which the last run ended.
    pub fn generation(&self) -> u64 {
        self.populations.len().saturating_sub(1) as u64 * STRIDE
    }

    /// The world of a run that was cut off, if it gains the same number of cells in each period.
    pub fn growing_world(&self) -> Option<Universe> {
        let (_, growth) = population_period(&self.populations, 24)?;
        (growth > 0).then(|| self.world.to_universe())?
    }

    fn settle(&mut self) -> Option<Vec<Object>> {
        let limits = self.limits;
        let last_work = self.spent + limits.work;
        let mut next_proof = 0;
        let mut failed_proofs = 0;
        for generation in (0..limits.generations).step_by(STRIDE as usize) {
            if failed_proofs == limits.failed_proofs || self.spent >= last_work {
                break;
            }
            let population = self.world.population();
            self.populations.push(population);
            let may_repeat = self.repeats.may_repeat(population);
            if population == 0 {
                return Some(Vec::new());
            } else if population > 3 * self.populations[0] + limits.extra_cells {
                break;
            }
            if may_repeat
                && generation >= next_proof
                && let Some(period) = self.steady_period()
            {
                let max_period = 64.max(STRIDE as usize * period);
                if let Some(objects) = split(&mut self.cycles, &self.world.cells()?, max_period) {
                    return Some(objects);
                }
                next_proof = generation * 9 / 8 + 24;
                failed_proofs += 1;
            }
            self.spent += self.world.advance(STRIDE)?;
        }
        None
    }

    /// The period with which the population now repeats, in samples.
    fn steady_period(&self) -> Option<usize> {
        let recent = &self.populations[self.populations.len().saturating_sub(RECENT_SAMPLES)..];
        let (period, growth) = population_period(recent, 6)?;
        (growth == 0).then_some(period)
    }
}

/// Rules out most periods cheaply, by noting when each sequence of four populations was last seen.
struct RepeatFilter {
    /// The lowest byte of each of the last four populations.
    digest: u32,
    /// The number of samples so far, in all runs.
    samples: usize,
    /// For each hash of a digest, the latest sample that had it.
    last_seen: Box<[usize; 1 << Self::HASH_BITS]>,
}

impl RepeatFilter {
    const HASH_BITS: u32 = 12;

    fn new() -> Self {
        Self {
            digest: 0,
            samples: 0,
            last_seen: Box::new([0; _]),
        }
    }

    /// Takes a sample, and returns false if no period that is looked for can end with it.
    fn may_repeat(&mut self, population: u64) -> bool {
        self.digest = self.digest << 8 | u32::from(population as u8);
        self.samples = self.samples.wrapping_add(1);
        let hash = self.digest.wrapping_mul(0x9e37_79b1) >> (u32::BITS - Self::HASH_BITS);
        let earlier = std::mem::replace(&mut self.last_seen[hash as usize], self.samples);
        self.samples.wrapping_sub(earlier) <= RECENT_SAMPLES / 3
    }
}
