//! Soups of one symmetry, counted a few at a time so that the world is never kept waiting for long.

use std::time::Duration;

use analysis::Kind;
use analysis::census::{Census, SoupCounter, Tally};
use life::{Rule, SoupRecipe, Symmetry, UniverseError};
use web_time::Instant;

/// A batch grows or shrinks until its time is between `SHORT_BATCH` and `LONG_BATCH`.
const SHORT_BATCH: Duration = Duration::from_millis(8);
const LONG_BATCH: Duration = Duration::from_millis(25);
const MAX_BATCH: u64 = 64;

/// The fewest soups by which to judge whether their size explodes too often.
const TRIAL_SOUPS: u64 = 8;

pub(crate) struct SoupSeries {
    rule: Rule,
    counter: SoupCounter,
    /// The smaller soups left to try if the present ones explode, with the largest last.
    smaller_soups: Vec<SoupRecipe>,
    /// The number of soups run at the present size, of which `cut_off` did not settle.
    counted: u64,
    cut_off: u64,
    batch_size: u64,
    pub time_spent: Duration,
}

pub struct Batch {
    pub tally: Tally,
    pub soups: u64,
    pub cut_off: u64,
    pub time: Duration,
}

impl SoupSeries {
    pub fn new(rule: Rule, symmetry: Symmetry, seed: u64) -> Result<Self, UniverseError> {
        let mut soups = Census::candidate_soups(rule.dimensions());
        soups.reverse();
        for soup in &mut soups {
            soup.symmetry = symmetry;
            soup.seed = seed;
        }
        Ok(Self {
            rule,
            counter: Census::new(rule, soups.pop().unwrap_or_default())?.counter(),
            smaller_soups: soups,
            counted: 0,
            cut_off: 0,
            batch_size: 1,
            time_spent: Duration::ZERO,
        })
    }

    pub fn count_batch(&mut self) -> Batch {
        let began = Instant::now();
        let soups = self.batch_size;
        let tally = self.counter.count(self.counted..self.counted + soups);
        let time = began.elapsed();
        let unsettled = tally
            .values()
            .filter(|counted| counted.identity.kind == Kind::Unknown);
        let cut_off = unsettled.map(|counted| counted.count).sum();

        self.counted += soups;
        self.cut_off += cut_off;
        self.time_spent += time;
        if time < SHORT_BATCH {
            self.batch_size = (2 * soups).min(MAX_BATCH);
        } else if time > LONG_BATCH {
            self.batch_size = soups.div_ceil(2);
        }
        if 4 * self.cut_off >= self.counted.max(TRIAL_SOUPS) {
            self.take_smaller_soups();
        }
        Batch {
            tally,
            soups,
            cut_off,
            time,
        }
    }

    fn take_smaller_soups(&mut self) {
        let smaller = self.smaller_soups.pop();
        if let Some(census) = smaller.and_then(|soup| Census::new(self.rule, soup).ok()) {
            self.counter = census.counter();
            self.counted = 0;
            self.cut_off = 0;
            self.batch_size = 1;
        }
    }
}
