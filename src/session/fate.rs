//! Notices that a running world has died or begun to repeat.

use rustc_hash::FxHashMap;

use crate::life::{Universe, Work};

const MAX_REMEMBERED: usize = 20_000;

/// The most stepping spent on finding the exact period.
const MAX_CHECKING: Work = Work::milliseconds(100);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Empty,
    /// With a period of 1 it stands still.
    Repeats {
        period: u64,
    },
}

/// Watches the generations that are shown. It must be dropped when the world is edited or rewound.
#[derive(Default)]
pub(super) struct FateWatcher {
    seen_at: FxHashMap<u64, u64>,
    /// Set once a repeat has been looked into, to what came of that.
    verdict: Option<Option<Fate>>,
}

impl FateWatcher {
    pub fn watch(&mut self, universe: &Universe, cells: u64) -> Option<Fate> {
        if cells == 0 && !universe.rule().is_born(0) {
            return Some(Fate::Empty);
        }
        if self.verdict.is_none() {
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
}

/// Generations go unshown at speed, so the gap between two sightings is some multiple of the period.
fn period(universe: &Universe, gap: u64) -> Option<u64> {
    let mut copy = universe.clone();
    let fingerprint = universe.cells().fingerprint();
    let mut work = Work::NONE;
    for period in 1..=gap {
        work += Work::LEAST + copy.advance_measured(1).ok()?;
        if gap.is_multiple_of(period)
            && copy.cells().fingerprint() == fingerprint
            && copy.pattern().ok()? == universe.pattern().ok()?
        {
            return Some(period);
        } else if work > MAX_CHECKING {
            break;
        }
    }
    None
}
