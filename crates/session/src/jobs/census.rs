//! The app's "Find objects": a census of one rule, which runs while the session has nothing else to do.

use std::collections::BTreeMap;
use std::time::Duration;

use analysis::Kind;
use analysis::census::{Census, ObjectCount, SoupCounter, Tally};
use life::{Cell, Pattern, Rule, SoupRecipe, Symmetry, UniverseError};
use strum::VariantArray;
use web_time::Instant;

use crate::{Attempt, CensusReport, CensusStatus, Failure, Find, ObjectKind};

/// A census stops by itself after this long, so that a forgotten one does not drain a battery.
const RUN_TIME: Duration = Duration::from_secs(120);

const REPORT_INTERVAL: Duration = Duration::from_millis(250);

/// The most finds of each `ObjectKind`, so that still lifes cannot crowd out a late spaceship.
const MAX_FINDS: usize = 500;

/// A batch that takes longer than this shows as a hitch in a playing world.
const NOTICEABLE_DELAY: Duration = Duration::from_millis(40);

/// A world counts as in use for this long after a request.
const IN_USE_TIME: Duration = Duration::from_millis(500);
/// A batch grows or shrinks until its time is between `SHORT_BATCH` and `LONG_BATCH`.
const SHORT_BATCH: Duration = Duration::from_millis(8);
const LONG_BATCH: Duration = Duration::from_millis(25);
const MAX_BATCH: u64 = 64;

/// The fewest soups by which to judge whether their size explodes too often.
const MIN_SOUPS_TO_JUDGE: u64 = 8;

pub(crate) struct BackgroundCensus {
    /// A series of soups for each symmetry.
    /// Each gets equal time, since symmetric soups leave objects that others hardly ever do.
    series: Vec<SoupSeries>,
    report: CensusReport,
    /// The index of each object among the finds, by its canonical cells.
    indices: BTreeMap<Vec<Cell>, usize>,
    /// When the census last started, or `None` while it is stopped.
    running_since: Option<Instant>,
    last_report: Instant,
    last_request: Instant,
    rests_until: Instant,
}

impl BackgroundCensus {
    pub fn new(rule: Rule, seed: u64) -> Self {
        let attempts = Symmetry::VARIANTS
            .iter()
            .map(|&symmetry| SoupSeries::new(rule, symmetry, seed));
        let (series, obstacle) = match attempts.collect() {
            Ok(series) => (series, None),
            Err(error) => (
                Vec::new(),
                Some(Failure::new(Attempt::Census { rule }, error)),
            ),
        };
        let status = CensusStatus {
            seed,
            rule,
            soups: 0,
            cut_off: 0,
            share: None,
            obstacle,
        };
        let now = Instant::now();
        Self {
            series,
            report: CensusReport {
                status,
                finds: Vec::new(),
            },
            indices: BTreeMap::new(),
            running_since: None,
            last_report: now,
            last_request: now,
            rests_until: now,
        }
    }

    pub fn rule(&self) -> Rule {
        self.report.status.rule
    }

    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// Starts the census, or resumes it from where it stopped.
    pub fn start(&mut self) -> CensusReport {
        if self.report.status.obstacle.is_none() {
            self.running_since = Some(Instant::now());
        }
        self.report()
    }

    pub fn stop(&mut self) -> CensusReport {
        self.running_since = None;
        self.report()
    }

    pub fn note_request(&mut self) {
        self.last_request = Instant::now();
    }

    /// Counts a batch of soups, and returns a report if one is due.
    pub fn work(&mut self) -> Option<CensusReport> {
        if self.running_since?.elapsed() >= RUN_TIME {
            return Some(self.stop());
        }
        if Instant::now() < self.rests_until {
            return None;
        }
        let series = self
            .series
            .iter_mut()
            .min_by_key(|series| series.time_spent)?;
        let batch = series.count_batch();
        // An exploding soup cannot be interrupted, so after a slow batch the census rests if the world is in use.
        if batch.time > NOTICEABLE_DELAY && self.last_request.elapsed() < batch.time + IN_USE_TIME {
            self.rests_until = Instant::now() + 3 * batch.time;
        }
        self.report.status.soups += batch.soups;
        self.report.status.cut_off += batch.cut_off;
        for (cells, counted) in batch.tally {
            self.add(cells, counted);
        }
        (self.last_report.elapsed() >= REPORT_INTERVAL).then(|| self.report())
    }

    fn add(&mut self, cells: Vec<Cell>, counted: ObjectCount) {
        let finds = &mut self.report.finds;
        if let Some(&index) = self.indices.get(&cells) {
            finds[index].count += counted.count;
            return;
        }
        let Some(kind) = ObjectKind::of(counted.identity.kind) else {
            return;
        };
        let has_room = finds.iter().filter(|find| find.kind == kind).count() < MAX_FINDS;
        if has_room && let Ok(pattern) = Pattern::from_cells(cells.iter().copied()) {
            self.indices.insert(cells, finds.len());
            finds.push(Find {
                kind,
                period: counted.identity.period.unwrap_or(1),
                shift: counted.identity.shift.unwrap_or_default(),
                code: counted.code,
                pattern,
                count: counted.count,
            });
        }
    }

    fn report(&mut self) -> CensusReport {
        self.last_report = Instant::now();
        let share = |since: Instant| since.elapsed().div_duration_f32(RUN_TIME).min(1.0);
        self.report.status.share = self.running_since.map(share);
        self.report.clone()
    }
}

/// Soups of one symmetry, counted a few at a time so that the world is never kept waiting for long.
struct SoupSeries {
    rule: Rule,
    counter: SoupCounter,
    /// The smaller soups left to try if the present ones explode, with the largest last.
    smaller_soups: Vec<SoupRecipe>,
    /// The number of soups run at the present size, of which `cut_off` did not settle.
    counted: u64,
    cut_off: u64,
    batch_size: u64,
    time_spent: Duration,
}

struct Batch {
    tally: Tally,
    soups: u64,
    cut_off: u64,
    time: Duration,
}

impl SoupSeries {
    fn new(rule: Rule, symmetry: Symmetry, seed: u64) -> Result<Self, UniverseError> {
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

    fn count_batch(&mut self) -> Batch {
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
        if 4 * self.cut_off >= self.counted.max(MIN_SOUPS_TO_JUDGE) {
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
