//! Decides when `auto` switches between the chunked engine and HashLife.
//!
//! The chunked engine's cost for a generation is steady, and can be predicted from a tree. HashLife's cost can be found
//! only by trying. HashLife therefore gets attempts, and keeps the world for as long as it does not fall too far behind
//! the chunked engine's predicted cost.

use crate::{Dimensions, Tree, Work};

/// HashLife is not tried on a shorter run, which would end before any memoized result paid off.
const MIN_GENERATIONS_LEFT: u64 = 32;

/// The chunked engine's speed is measured over at least this much work.
const FIRST_MEASURE: Work = Work::microseconds(1000);
const MIN_MEASURED_GENERATIONS: u64 = 8;

/// After an evaluation, the next one waits until the total work has grown by this factor.
const REVIEW_SPACING: f64 = 2.0;

/// Moving a chaotic pattern to a tree and back costs about as much as this many generations.
const GENERATIONS_FOR_MOVING: f64 = 100.0;

/// Failed attempts may waste this share of the work done so far.
const SHARE_OF_PAST: f64 = 0.06;

/// How much more work an attempt may waste, in the hope of savings in the generations to come.
#[derive(Clone, Copy)]
struct RiskBudget {
    share_of_foreseen: f64,
    /// A cap, as a multiple of the work done so far, since a pattern may die at any moment.
    most_times_past: f64,
}

const STAKE_ON_CHAOS: RiskBudget = RiskBudget {
    share_of_foreseen: 0.04,
    most_times_past: 1.0,
};

/// An engineered pattern takes HashLife some thousands of generations to memoize, and then runs very fast.
const STAKE_ON_REGULAR: RiskBudget = RiskBudget {
    share_of_foreseen: 0.16,
    most_times_past: 256.0,
};

/// A pattern counts as regular if its population changes by less than this share between evaluations.
const CHANGE_OF_REGULAR: f64 = 0.1;

/// A pattern also counts as regular if its tree is this many times smaller than its bit planes.
const SHRINKING_OF_REGULAR: u64 = 10;

/// The most that a pattern is assumed to grow from one jump to the next: each of three sides doubles.
const MOST_GROWTH: f64 = 8.0;

/// Permission to build a tree and try HashLife on it.
#[derive(Clone, Copy)]
pub(super) struct Attempt {
    /// The most bytes that the tree may take.
    pub room: u64,
    stake: RiskBudget,
    /// The bytes that the bit planes take.
    planes: u64,
    pace: f64,
    /// The predicted cost of the rest of the run on the chunked engine.
    foreseen: f64,
}

/// Compares the engines' costs in nanoseconds of [`Work`], and not of a clock, so the choices are
/// the same on every machine.
#[derive(Clone)]
pub(super) struct EngineSelector {
    spent: f64,
    /// The work wasted on attempts that HashLife lost.
    lost: f64,
    next_review: f64,
    generations_since_review: u64,
    population_at_review: Option<u64>,
    /// The chunked engine's recent work, and the generations that the work covered.
    measured: f64,
    measured_generations: f64,
    /// The chunked engine's predicted cost for one generation of one non-empty chunk.
    per_chunk: f64,
    /// The factor by which the last jump grew the pattern. The next jump is expected to do the same.
    growth: f64,
    /// How far HashLife's work is above the chunked engine's predicted work, and how far above it may go.
    debt: f64,
    allowance: f64,
}

impl EngineSelector {
    pub fn new(dimensions: Dimensions) -> Self {
        Self {
            spent: 0.0,
            lost: 0.0,
            next_review: 0.0,
            generations_since_review: 0,
            population_at_review: None,
            measured: 0.0,
            measured_generations: 0.0,
            per_chunk: match dimensions {
                Dimensions::Two => 110.0,
                Dimensions::Three => 3000.0,
            },
            growth: 1.0,
            debt: 0.0,
            allowance: FIRST_MEASURE.as_nanoseconds(),
        }
    }

    pub fn note_chunked(&mut self, work: Work, weight: f64, generations: u64) {
        let work = work.as_nanoseconds() * weight;
        self.spent += work;
        // Worlds grow and settle, so all but about the last quarter of the work is forgotten.
        let kept = self.spent / (self.spent + 6.0 * work + 1.0);
        self.measured = self.measured * kept + work;
        self.measured_generations = self.measured_generations * kept + generations as f64;
        self.generations_since_review = self.generations_since_review.saturating_add(generations);
    }

    /// The work that the chunked engine should do before another evaluation is considered.
    pub fn chunked_turn(&self) -> Work {
        Work::microseconds(100) + Work::nanoseconds((self.spent / 4.0) as u64)
    }

    pub fn wants_review(&self, generations_left: u64) -> bool {
        let is_due = self.generations_since_review >= MIN_MEASURED_GENERATIONS
            && self.spent >= self.next_review;
        generations_left >= MIN_GENERATIONS_LEFT && (is_due || self.population_at_review.is_none())
    }

    /// Decides whether to try HashLife on a world that the chunked engine runs. The first
    /// evaluation only records the population.
    pub fn review(
        &mut self,
        population: u64,
        planes: u64,
        generations_left: u64,
    ) -> Option<Attempt> {
        self.generations_since_review = 0;
        self.next_review = (self.spent * REVIEW_SPACING).max(FIRST_MEASURE.as_nanoseconds());
        let before = self.population_at_review.replace(population)?;
        let is_steady = population.abs_diff(before) as f64 <= CHANGE_OF_REGULAR * before as f64;
        let pace = self.measured / self.measured_generations.max(1.0);
        // A growing pattern will take longer than its current speed suggests.
        let slowing = if population > before && !is_steady {
            2.0
        } else {
            1.0
        };
        let trial = Attempt {
            room: u64::MAX,
            stake: if is_steady {
                STAKE_ON_REGULAR
            } else {
                STAKE_ON_CHAOS
            },
            planes,
            pace,
            foreseen: slowing * pace * generations_left as f64,
        };
        if self.allowance_for(trial) >= GENERATIONS_FOR_MOVING * pace {
            return Some(trial);
        }
        // HashLife wins on a crystal even in a short run, and building the tree of a chaotic
        // pattern soon exceeds this limit.
        let room = planes / SHRINKING_OF_REGULAR;
        (population > before).then_some(Attempt { room, ..trial })
    }

    fn allowance_for(&self, trial: Attempt) -> f64 {
        let on_future = trial.stake.share_of_foreseen * trial.foreseen;
        let in_all = on_future + SHARE_OF_PAST * self.spent;
        (in_all - self.lost).min(trial.stake.most_times_past * self.spent)
    }

    pub fn note_trial_begun(&mut self, mut trial: Attempt, tree: &Tree) {
        self.per_chunk = trial.pace / tree.chunk_count().max(1) as f64;
        if tree.memory() * SHRINKING_OF_REGULAR < trial.planes {
            trial.stake = STAKE_ON_REGULAR;
        }
        self.growth = 1.0;
        self.allowance = self.allowance_for(trial);
    }

    /// Records that HashLife has lost, and has given `tree` back to the chunked engine.
    pub fn note_trial_lost(&mut self, tree: &Tree) {
        self.lost += self.debt + GENERATIONS_FOR_MOVING * self.chunked_work(tree, 1);
        self.debt = 0.0;
        self.measured = 0.0;
        self.measured_generations = 0.0;
        self.population_at_review = None;
    }

    pub fn note_hashlife(&mut self, work: Work, generations: u64, before: &Tree, after: &Tree) {
        let [first, last] = [before, after].map(|tree| self.chunked_work(tree, generations));
        if first > 0.0 {
            self.growth = (last / first).clamp(1.0, MOST_GROWTH);
        }
        self.spent += work.as_nanoseconds();
        self.debt += work.as_nanoseconds() - first.midpoint(last);
        self.debt = self.debt.max(0.0);
    }

    pub fn forgive_debt(&mut self) {
        self.debt = 0.0;
    }

    /// The work that HashLife may spend on a jump from `tree`, or `None` if HashLife has already lost.
    pub fn hashlife_turn(&self, tree: &Tree, leap: u64) -> Option<Work> {
        let allowance = self.allowance.max(SHARE_OF_PAST * self.spent - self.lost);
        let left = allowance + self.growth * self.chunked_work(tree, leap) - self.debt;
        (left > 0.0).then(|| Work::LEAST + Work::nanoseconds(left as u64))
    }

    fn chunked_work(&self, tree: &Tree, generations: u64) -> f64 {
        self.per_chunk * tree.chunk_count() as f64 * generations as f64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the bytes that an attempt's tree may take, after ten generations that began with
    /// 1000 cells in 5000 bytes.
    fn room(population: u64, generations_left: u64) -> Option<u64> {
        let mut referee = EngineSelector::new(Dimensions::Two);
        assert!(referee.review(1000, 5000, generations_left).is_none());
        referee.note_chunked(Work::milliseconds(10), 0.45, 10);
        let trial = referee.review(population, 5000, generations_left);
        trial.map(|trial| trial.room)
    }

    #[test]
    fn a_steady_pattern_is_tried_at_once_and_a_thinning_soup_is_not() {
        assert_eq!(room(1010, 10_000), Some(u64::MAX));
        assert_eq!(room(400, 10_000), None);
    }

    #[test]
    fn a_short_run_tries_only_a_growing_pattern_with_a_small_tree() {
        assert_eq!(room(990, 100), None);
        assert_eq!(room(3000, 100), Some(500));
    }
}
