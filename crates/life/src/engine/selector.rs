//! Decides when `auto` switches between the chunked engine and HashLife.
//!
//! The chunked engine's cost for a generation is steady, and can be predicted from a tree. HashLife's cost can be found
//! only by trying. HashLife therefore gets attempts, and keeps the world for as long as it does not fall too far behind
//! the chunked engine's predicted cost. A world can change its nature meanwhile, so the prediction is corrected now and
//! then by a *probe*, which steps a copy of the world in bit planes.

use crate::{Dimensions, Family, Rule, Tree, Work};

/// The chunked engine's speed is measured over at least this much work.
const MIN_MEASURED_WORK: Work = Work::microseconds(1000);

/// After an evaluation, the next one waits until the total work has grown by this factor.
const EVALUATION_SPACING: f64 = 1.5;

/// How the chunked engine's generations compare with a switch, under one kind of rule.
#[derive(Clone, Copy)]
struct Pace {
    /// Moving a chaotic pattern to a tree and back costs about as much as this many generations.
    switch_cost: f64,
    /// HashLife is not tried on a shorter run, which would end before any memoized result paid off.
    min_generations_left: u64,
    min_measured_generations: u64,
    /// An attempt waits until the generations left are a multiple of this, since each short jump costs as much as a
    /// jump of this length.
    alignment: u64,
    risk_for_chaotic: RiskBudget,
}

const BIT_SLICED: Pace = Pace {
    switch_cost: 100.0,
    min_generations_left: 32,
    min_measured_generations: 8,
    alignment: 32,
    risk_for_chaotic: RiskBudget {
        share_of_predicted: 0.04,
        max_multiple_of_past: 4.0,
    },
};

/// A table is stepped cell by cell, and HashLife often beats that even on chaos.
const LOOKED_UP: Pace = Pace {
    switch_cost: 2.0,
    min_generations_left: 8,
    min_measured_generations: 1,
    alignment: 1,
    risk_for_chaotic: RISK_FOR_REGULAR,
};

/// Failed attempts may waste this share of the work done so far.
const SHARE_OF_PAST: f64 = 0.06;

/// How much more work an attempt may waste, in the hope of savings in the generations to come.
#[derive(Clone, Copy)]
struct RiskBudget {
    share_of_predicted: f64,
    /// A cap, as a multiple of the work done so far, since a pattern may die at any moment.
    max_multiple_of_past: f64,
}

/// An engineered pattern takes HashLife some thousands of generations to memoize, and then runs very fast.
const RISK_FOR_REGULAR: RiskBudget = RiskBudget {
    share_of_predicted: 0.16,
    max_multiple_of_past: 256.0,
};

/// A pattern counts as regular if its population changes by less than this share between evaluations.
const MAX_CHANGE_IF_REGULAR: f64 = 0.1;

/// A pattern also counts as regular if its tree is this many times smaller than its bit planes.
const MIN_COMPRESSION_IF_REGULAR: u64 = 10;

/// The most that a pattern is assumed to grow from one jump to the next: each of three sides doubles.
const MAX_GROWTH: f64 = 8.0;

/// A population is assumed to grow no faster than this power of its age.
const MAX_GROWTH_EXPONENT: f64 = 2.0;

/// HashLife may fall behind by this share of a jump, since the start of a jump memoizes what the rest reuses.
const HEAD_START: f64 = 0.35;

/// No jump is begun with a deficit of this many times the limit, and none is finished at this many times the chunked
/// engine's cost.
const MAX_OVERRUN: f64 = 2.0;

/// A probe may cost this share of the work done so far.
const SHARE_FOR_PROBE: f64 = 0.02;

/// Permission to build a tree and try HashLife on it.
#[derive(Clone, Copy)]
pub(crate) struct Attempt {
    /// The most bytes that the tree may take.
    pub room: u64,
    risk: RiskBudget,
    /// The bytes that the bit planes take.
    planes: u64,
    cost_per_generation: f64,
    /// The predicted cost of the rest of the run on the chunked engine.
    predicted: f64,
}

/// Compares the engines' costs in nanoseconds of [`Work`], and not of a clock, so the choices are
/// the same on every machine.
#[derive(Clone)]
pub(crate) struct EngineSelector {
    pace: Pace,
    spent: f64,
    /// The generations that either engine has stepped.
    age: u64,
    /// The work wasted on attempts that HashLife lost.
    wasted: f64,
    next_evaluation: f64,
    generations_since_evaluation: u64,
    population_at_evaluation: Option<u64>,
    /// The chunked engine's recent work, and the generations that the work covered.
    measured: f64,
    measured_generations: f64,
    /// The chunked engine's predicted cost for one generation of one non-empty chunk.
    per_chunk: f64,
    /// The usual cost of a chunk that is awake.
    per_awake_chunk: f64,
    /// The factor by which the last jump grew the pattern. The next jump is expected to do the same.
    growth: f64,
    /// How far HashLife's work is above the chunked engine's predicted work, and how far above it may go. The
    /// limit is `None` in a world that began as a tree.
    deficit: f64,
    max_deficit: Option<f64>,
    /// The work spent on the jump that is not finished.
    spent_on_jump: f64,
}

impl EngineSelector {
    pub fn new(rule: &Rule) -> Self {
        let is_table = matches!(rule.family(), Family::Table(_));
        let per_awake_chunk = match rule.dimensions() {
            _ if is_table => 3000.0,
            Dimensions::Two => 60.0,
            Dimensions::Three => 3000.0,
        };
        Self {
            pace: if is_table { LOOKED_UP } else { BIT_SLICED },
            spent: 0.0,
            age: 0,
            wasted: 0.0,
            next_evaluation: 0.0,
            generations_since_evaluation: 0,
            population_at_evaluation: None,
            measured: 0.0,
            measured_generations: 0.0,
            per_chunk: per_awake_chunk,
            per_awake_chunk,
            growth: 1.0,
            deficit: 0.0,
            max_deficit: None,
            spent_on_jump: 0.0,
        }
    }

    pub fn record_chunked(&mut self, work: Work, weight: f64, generations: u64) {
        let work = work.as_nanoseconds() * weight;
        self.spent += work;
        self.age = self.age.saturating_add(generations);
        // Worlds grow and settle, so all but about the last quarter of the work is forgotten.
        let kept = self.spent / (self.spent + 6.0 * work + 1.0);
        self.measured = self.measured * kept + work;
        self.measured_generations = self.measured_generations * kept + generations as f64;
        self.generations_since_evaluation = self
            .generations_since_evaluation
            .saturating_add(generations);
    }

    /// The work that the chunked engine should do before another evaluation is considered.
    pub fn chunked_slice(&self) -> Work {
        Work::microseconds(100) + Work::nanoseconds((self.spent / 4.0) as u64)
    }

    /// The generations to step before the next evaluation, or `None` if that is not due. The present call has
    /// `generations_asked` to go, and the whole run `generations_left`.
    pub fn generations_to_evaluation(
        &self,
        generations_asked: u64,
        generations_left: u64,
    ) -> Option<u64> {
        let is_due = self.generations_since_evaluation >= self.pace.min_measured_generations
            && self.spent >= self.next_evaluation;
        let is_first = self.population_at_evaluation.is_none();
        let is_aligned = is_first || generations_asked < self.pace.alignment;
        let wait = if is_aligned {
            0
        } else {
            generations_asked % self.pace.alignment
        };
        (generations_left >= self.pace.min_generations_left && (is_due || is_first)).then_some(wait)
    }

    /// Decides whether to try HashLife on a world that the chunked engine runs. The first
    /// evaluation only records the population.
    pub fn evaluate(
        &mut self,
        population: u64,
        planes: u64,
        generations_left: u64,
    ) -> Option<Attempt> {
        let since_evaluation = std::mem::take(&mut self.generations_since_evaluation);
        self.put_off_evaluation();
        let before = self.population_at_evaluation.replace(population)?;
        let is_steady = population.abs_diff(before) as f64 <= MAX_CHANGE_IF_REGULAR * before as f64;
        let cost_per_generation = self.measured / self.measured_generations.max(1.0);
        let slowing = if population > before && !is_steady {
            let ages = [self.age - since_evaluation, self.age];
            slowing_by_growth(ages, [before, population], generations_left)
        } else {
            1.0
        };
        let attempt = Attempt {
            room: u64::MAX,
            risk: if is_steady {
                RISK_FOR_REGULAR
            } else {
                self.pace.risk_for_chaotic
            },
            planes,
            cost_per_generation,
            predicted: slowing * cost_per_generation * generations_left as f64,
        };
        if self.max_deficit_for(attempt) >= self.pace.switch_cost * cost_per_generation {
            return Some(attempt);
        }
        // HashLife wins on a crystal even in a short run, and building the tree of a chaotic
        // pattern soon exceeds this limit.
        let room = planes / MIN_COMPRESSION_IF_REGULAR;
        let risk = RISK_FOR_REGULAR;
        let is_affordable = self.max_deficit_for(Attempt { risk, ..attempt }) > 0.0;
        (population > before && is_affordable).then_some(Attempt { room, ..attempt })
    }

    /// Makes the next evaluation or probe wait for more work, even in a world that has cost nothing so far.
    fn put_off_evaluation(&mut self) {
        self.next_evaluation =
            (self.spent * EVALUATION_SPACING).max(MIN_MEASURED_WORK.as_nanoseconds());
    }

    fn max_deficit_for(&self, attempt: Attempt) -> f64 {
        let on_future = attempt.risk.share_of_predicted * attempt.predicted;
        let in_all = on_future + SHARE_OF_PAST * self.spent;
        (in_all - self.wasted).min(attempt.risk.max_multiple_of_past * self.spent)
    }

    pub fn record_attempt_start(&mut self, mut attempt: Attempt, tree: &Tree) {
        self.per_chunk = attempt.cost_per_generation / tree.chunk_count().max(1) as f64;
        if tree.memory() * MIN_COMPRESSION_IF_REGULAR < attempt.planes {
            attempt.risk = RISK_FOR_REGULAR;
        }
        self.growth = 1.0;
        self.spent_on_jump = 0.0;
        self.max_deficit = Some(self.max_deficit_for(attempt));
    }

    /// Records that HashLife has lost, and has given `tree` back to the chunked engine.
    pub fn record_attempt_lost(&mut self, tree: &Tree) {
        self.wasted += self.deficit + self.pace.switch_cost * self.chunked_work(tree, 1);
        self.deficit = 0.0;
        self.measured = 0.0;
        self.measured_generations = 0.0;
        self.population_at_evaluation = None;
    }

    pub fn record_hashlife(&mut self, work: Work, generations: u64, before: &Tree, after: &Tree) {
        let [first, last] = [before, after].map(|tree| self.chunked_work(tree, generations));
        if first > 0.0 {
            self.growth = (last / first).clamp(1.0, MAX_GROWTH);
        }
        self.spent += work.as_nanoseconds();
        self.age = self.age.saturating_add(generations);
        self.spent_on_jump = match generations {
            0 => self.spent_on_jump + work.as_nanoseconds(),
            _ => 0.0,
        };
        self.deficit += work.as_nanoseconds() - first.midpoint(last);
        self.deficit = self.deficit.max(0.0);
    }

    /// The work that a probe may spend on stepping, or `None` if no probe is due.
    pub fn begin_probe(&mut self, tree: &Tree) -> Option<Work> {
        let allowed = SHARE_FOR_PROBE * self.spent;
        // A sleeping chunk costs nothing to step, but is expanded and woken like any other.
        let all_awake = self.per_awake_chunk * tree.chunk_count() as f64;
        let expansion = (self.pace.switch_cost / 2.0 + 4.0) * all_awake;
        let is_due = self.spent >= self.next_evaluation && expansion <= allowed;
        is_due.then(|| {
            self.put_off_evaluation();
            Work::nanoseconds(allowed as u64 / 2)
        })
    }

    pub fn record_probe(&mut self, work: Work, weight: f64, generations: u64, tree: &Tree) {
        let chunk_steps = generations.max(1) as f64 * tree.chunk_count().max(1) as f64;
        self.per_chunk = work.as_nanoseconds() * weight / chunk_steps;
    }

    pub fn reset_deficit(&mut self) {
        self.deficit = 0.0;
    }

    /// The work that HashLife may spend on a jump from `tree`, or `None` if HashLife has already lost. The jump is
    /// `jump` generations long, of which about `done` are computed.
    ///
    /// An abandoned jump is wasted, so a slow one is given up early, or else finished.
    pub fn hashlife_slice(
        &self,
        tree: &Tree,
        [done, jump]: [u64; 2],
        generations_left: u64,
    ) -> Option<Work> {
        let max_deficit = self
            .max_deficit
            .unwrap_or_else(|| self.max_deficit_at_start(tree, generations_left))
            .max(SHARE_OF_PAST * self.spent - self.wasted);
        if self.spent_on_jump == 0.0 && self.deficit > MAX_OVERRUN * max_deficit {
            return None;
        }
        let chunked = self.growth.midpoint(1.0) * self.chunked_work(tree, jump);
        let share = done.min(jump - 1) as f64 / jump as f64;
        let while_keeping_up = max_deficit + chunked * (share + HEAD_START).min(1.0) - self.deficit;
        let while_worth_finishing =
            chunked * (share / (1.0 - share)).min(MAX_OVERRUN) - self.spent_on_jump;
        let left = while_keeping_up.max(while_worth_finishing);
        (left > 0.0).then(|| Work::LEAST + Work::nanoseconds(left as u64))
    }

    /// A world that began as a tree counts as regular, and leaving HashLife would cost it half of a switch.
    fn max_deficit_at_start(&self, tree: &Tree, generations_left: u64) -> f64 {
        let leaving = self.pace.switch_cost / 2.0 * self.chunked_work(tree, 1);
        let leaving = leaving.max(MIN_MEASURED_WORK.as_nanoseconds());
        let on_future =
            RISK_FOR_REGULAR.share_of_predicted * self.chunked_work(tree, generations_left);
        leaving + on_future.min(RISK_FOR_REGULAR.max_multiple_of_past * leaving)
    }

    fn chunked_work(&self, tree: &Tree, generations: u64) -> f64 {
        self.per_chunk * tree.chunk_count() as f64 * generations as f64
    }
}

/// How many times as long the coming generations will take as the present one does, on average. The population is taken
/// to be a power of the age, through the two samples.
fn slowing_by_growth(ages: [u64; 2], populations: [u64; 2], generations_left: u64) -> f64 {
    let logarithm = |[before, now]: [u64; 2]| (now as f64 / before.max(1) as f64).ln();
    let exponent = (logarithm(populations) / logarithm(ages)).min(MAX_GROWTH_EXPONENT) + 1.0;
    let share_left = generations_left.max(1) as f64 / ages[1].max(1) as f64;
    ((1.0 + share_left).powf(exponent) - 1.0) / (exponent * share_left)
}

#[cfg(test)]
mod tests {
    use super::slowing_by_growth;

    #[test]
    fn growth_is_extrapolated_as_a_power_of_the_age() {
        for (power, assumed) in [(1, 1), (2, 2), (3, 2)] {
            let predicted =
                slowing_by_growth([200, 300], [200, 300].map(|age: u64| age.pow(power)), 5000);
            let total: u64 = (300..5300_u64).map(|age| age.pow(assumed)).sum();
            let summed = total as f64 / 5000.0 / 300_f64.powi(assumed as i32);
            assert!(
                (predicted / summed - 1.0).abs() < 0.01,
                "{predicted} and {summed}"
            );
        }
    }
}
