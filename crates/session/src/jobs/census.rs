//! The app's "Find objects": a census of one rule, which runs while the session has nothing else to do.

use std::collections::BTreeMap;
use std::time::Duration;

use analysis::census::ObjectCount;
use life::{Cell, Pattern, Rule, Symmetry};
use strum::VariantArray;
use web_time::Instant;

use crate::jobs::census_report::{CensusReport, CensusStatus, Find, ObjectKind};
use crate::jobs::soup_series::SoupSeries;

/// A census stops by itself after this long, so that a forgotten one does not drain a battery.
const RUN_TIME: Duration = Duration::from_secs(120);

const REPORT_INTERVAL: Duration = Duration::from_millis(250);

/// The most finds of each `ObjectKind`, so that still lifes cannot crowd out a late spaceship.
const MAX_FINDS: usize = 500;

/// A batch that takes longer than this shows as a hitch in a playing world.
const NOTICEABLE: Duration = Duration::from_millis(40);

/// A world counts as in use for this long after a request.
const ATTENTION: Duration = Duration::from_millis(500);

pub(crate) struct BackgroundCensus {
    /// A series of soups for each symmetry.
    /// Each gets equal time, since symmetric soups leave objects that others hardly ever do.
    series: Vec<SoupSeries>,
    findings: CensusReport,
    /// The index of each object among the finds, by its canonical cells.
    places: BTreeMap<Vec<Cell>, usize>,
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
                Some(format!(
                    "Objects are looked for in an infinite world, where {rule} cannot run: {error}."
                )),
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
            findings: CensusReport {
                status,
                finds: Vec::new(),
            },
            places: BTreeMap::new(),
            running_since: None,
            last_report: now,
            last_request: now,
            rests_until: now,
        }
    }

    pub fn rule(&self) -> Rule {
        self.findings.status.rule
    }

    pub fn is_running(&self) -> bool {
        self.running_since.is_some()
    }

    /// Starts the census, or resumes it from where it stopped.
    pub fn start(&mut self) -> CensusReport {
        if self.findings.status.obstacle.is_none() {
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
        if batch.time > NOTICEABLE && self.last_request.elapsed() < batch.time + ATTENTION {
            self.rests_until = Instant::now() + 3 * batch.time;
        }
        self.findings.status.soups += batch.soups;
        self.findings.status.cut_off += batch.cut_off;
        for (cells, counted) in batch.tally {
            self.add(cells, counted);
        }
        (self.last_report.elapsed() >= REPORT_INTERVAL).then(|| self.report())
    }

    fn add(&mut self, cells: Vec<Cell>, counted: ObjectCount) {
        let finds = &mut self.findings.finds;
        if let Some(&place) = self.places.get(&cells) {
            finds[place].count += counted.count;
            return;
        }
        let Some(kind) = ObjectKind::of(counted.identity.kind) else {
            return;
        };
        let has_room = finds.iter().filter(|find| find.kind == kind).count() < MAX_FINDS;
        if has_room && let Ok(pattern) = Pattern::from_cells(cells.iter().copied()) {
            self.places.insert(cells, finds.len());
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
        self.findings.status.share = self.running_since.map(share);
        self.findings.clone()
    }
}
