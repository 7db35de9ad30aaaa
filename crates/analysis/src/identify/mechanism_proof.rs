//! Proves that a world is a mechanism for ever, and finds its least period.
//!
//! If the core is back after a period, and nothing outside it can ever come near it or disturb
//! anything else, then every later period is the same as the first.

use std::ops::ControlFlow;
use std::ops::ControlFlow::{Break, Continue};

use life::{Position, Universe};

use crate::identify::detector::ObjectDetector;
use crate::identify::guesses::likely_shifts;
use crate::identify::mechanism::{Mechanism, Motion, Zone};
use crate::identify::rerun::Rerun;
use crate::object::{CellList, pieces};

/// A core's activity is sampled about this many times a period, and at least every `MAX_STRIDE` generations.
const SAMPLES_PER_PERIOD: i64 = 16;
const MAX_STRIDE: i64 = 24;

/// The longest period of an object that a mechanism emits or has left behind.
const MAX_OBJECT_PERIOD: u64 = 200;

enum Stage {
    /// The rerun is stepping to the end of the next period to try.
    Advancing,
    Comparing {
        period: u64,
        after: CellList,
        /// The shifts left to try, with the next one last.
        shifts: Vec<Position>,
    },
    /// The rerun is going through the period again, to see where the core is active.
    Watching { mechanism: Mechanism, zone: Zone },
}

pub struct MechanismProof {
    start: Universe,
    pieces: Vec<CellList>,
    /// The periods left to try, with the next one last.
    periods: Vec<u64>,
    rerun: Rerun,
    stage: Stage,
    proved: Option<Mechanism>,
    longest_tried: u64,
}

impl MechanismProof {
    /// Starts a proof that tries `periods` in order. The generation of `start` is taken as the world's age.
    pub fn new(
        start: &Universe,
        mut periods: Vec<u64>,
        detector: &mut ObjectDetector,
    ) -> Option<Self> {
        periods.reverse();
        Some(Self {
            start: start.clone(),
            pieces: pieces(&detector.cells_of(start)?, start.rule().reach()),
            periods,
            rerun: Rerun::new(start),
            stage: Stage::Advancing,
            proved: None,
            longest_tried: 0,
        })
    }

    pub fn longest_tried(&self) -> u64 {
        self.longest_tried
    }

    /// Does a slice of the work. Breaks with the mechanism, or with `None` if none was proved.
    pub fn work(&mut self, detector: &mut ObjectDetector) -> ControlFlow<Option<Mechanism>> {
        let next = match std::mem::replace(&mut self.stage, Stage::Advancing) {
            Stage::Advancing => self.advance(detector),
            Stage::Comparing {
                period,
                after,
                shifts,
            } => self.compare(period, after, shifts, detector),
            Stage::Watching { mechanism, zone } => self.watch(mechanism, zone, detector),
        };
        let Some(stage) = next else {
            return Break(self.proved.take());
        };
        self.stage = stage;
        Continue(())
    }

    fn advance(&mut self, detector: &mut ObjectDetector) -> Option<Stage> {
        let rule = self.start.rule();
        let period = *self.periods.last()?;
        if period % 2 == 1 && rule.alternates(self.start.topology()) {
            self.periods.pop();
            return Some(Stage::Advancing);
        }
        if self.rerun.age() > period {
            self.rerun = Rerun::new(&self.start);
        }
        if !self.rerun.advance_toward(period, detector)? {
            return Some(Stage::Advancing);
        }
        self.periods.pop();
        self.longest_tried = self.longest_tried.max(period);
        let after = self.rerun.cells(detector)?;
        let mut shifts = match &self.proved {
            Some(Mechanism { motion, .. }) => {
                let shift = motion
                    .shift
                    .map(|cells| cells * period as i64 / motion.period);
                Vec::from_iter(rule.allows_shift(shift).then_some(shift))
            }
            None => likely_shifts(rule, &self.pieces, &pieces(&after, rule.reach()), period),
        };
        shifts.reverse();
        Some(Stage::Comparing {
            period,
            after,
            shifts,
        })
    }

    fn compare(
        &mut self,

        period: u64,
        after: CellList,
        mut shifts: Vec<Position>,
        detector: &mut ObjectDetector,
    ) -> Option<Stage> {
        let Some(shift) = shifts.pop() else {
            return Some(Stage::Advancing);
        };
        let rule = detector.rule();
        let motion = Motion {
            period: period as i64,
            shift,
        };
        detector.count_cells(after.len());
        // A young world has not had time to show a long period, and its wrong guesses should be cheap.
        let max_object_period = MAX_OBJECT_PERIOD.min(self.start.generation() / 2) as usize;
        let mechanism =
            Mechanism::between(detector, &self.pieces, &after, motion, max_object_period);
        if let Some(mechanism) = mechanism {
            let mut zone = Zone::new(motion, stride(motion), &rule);
            zone.add(mechanism.core.iter().map(|cell| cell.position), 0);
            let so_far = zone.box_tree();
            if !mechanism.has_stray_in(&so_far, &rule) {
                // Objects have not cleared the core or each other yet, so a longer period would fail too.
                if !mechanism.has_left(&so_far, &rule) || !mechanism.has_spread(&rule) {
                    return None;
                }
                self.rerun = Rerun::new(&self.start);
                return Some(Stage::Watching { mechanism, zone });
            }
        }
        Some(Stage::Comparing {
            period,
            after,
            shifts,
        })
    }

    fn watch(
        &mut self,
        mechanism: Mechanism,
        mut zone: Zone,
        detector: &mut ObjectDetector,
    ) -> Option<Stage> {
        let motion = mechanism.motion;
        let is_all_core = mechanism.strays.is_empty() && !mechanism.emits();
        let next_sample = (self.rerun.age() + 1).next_multiple_of(stride(motion) as u64);
        if next_sample < motion.period as u64 && !is_all_core {
            if self.rerun.advance_toward(next_sample, detector)? {
                let generation = next_sample as i64;
                let cells = self.rerun.cells(detector)?;
                zone.add(mechanism.activity(&cells, generation), generation);
            }
            return Some(Stage::Watching { mechanism, zone });
        }
        let rule = self.start.rule();
        let zone = zone.box_tree();
        if mechanism.has_stray_in(&zone, rule) {
            return Some(Stage::Advancing);
        }
        if !mechanism.has_left(&zone, rule) || !mechanism.keeps_formation(&zone, rule) {
            return None;
        }
        self.periods = shorter_periods(motion);
        self.proved = Some(mechanism);
        Some(Stage::Advancing)
    }
}

fn stride(motion: Motion) -> i64 {
    (motion.period / SAMPLES_PER_PERIOD).clamp(1, MAX_STRIDE)
}

/// The periods to try next, longest first. If a mechanism has any shorter period, it repeats with one of these.
fn shorter_periods(motion: Motion) -> Vec<u64> {
    let is_prime = |number: &i64| (2..=number.isqrt()).all(|factor| number % factor != 0);
    let divides =
        |parts: &i64| motion.period % parts == 0 && motion.shift.iter().all(|it| it % parts == 0);
    (2..=motion.period)
        .filter(divides)
        .filter(is_prime)
        .map(|parts| (motion.period / parts) as u64)
        .collect()
}
