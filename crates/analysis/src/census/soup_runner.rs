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
    /// A digest of the last four populations at each sample, which rules out most periods cheaply.
    digests: Vec<u32>,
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
            digests: Vec::new(),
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
        self.digests.clear();
        for generation in (0..limits.generations).step_by(STRIDE as usize) {
            if failed_proofs == limits.failed_proofs || self.spent >= last_work {
                break;
            }
            let population = self.sample();
            if population == 0 {
                return Some(Vec::new());
            } else if population > 3 * self.populations[0] + limits.extra_cells {
                break;
            }
            if generation >= next_proof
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

    fn sample(&mut self) -> u64 {
        let population = self.world.population();
        let earlier = self.digests.last().map_or(0, |digest| digest << 8);
        self.digests.push(earlier | u32::from(population as u8));
        self.populations.push(population);
        population
    }

    /// The period with which the population now repeats, in samples.
    fn steady_period(&self) -> Option<usize> {
        let (last, earlier) = self.digests.split_last()?;
        if !earlier[earlier.len().saturating_sub(RECENT_SAMPLES / 3)..].contains(last) {
            return None;
        }
        let recent = &self.populations[self.populations.len().saturating_sub(RECENT_SAMPLES)..];
        let (period, growth) = population_period(recent, 6)?;
        (growth == 0).then_some(period)
    }
}
