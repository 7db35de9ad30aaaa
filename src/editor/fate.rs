//! Notices that a running world has died or begun to repeat.

use rustc_hash::FxHashMap;

use crate::life::Universe;

const MAX_REMEMBERED: usize = 20_000;

/// The most stepping, in sheets, spent on finding the exact period.
const MAX_CHECKING_SHEETS: usize = 400_000;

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
            let earlier =
                *self.seen_at.entry(universe.fingerprint()).or_insert(universe.generation());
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
    let (mut copy, fingerprint) = (universe.clone(), universe.fingerprint());
    let mut sheets = 0;
    for period in 1..=gap {
        sheets +=
            1 + copy.advance_slice(universe.generation().checked_add(period)?, usize::MAX).ok()?;
        if gap.is_multiple_of(period)
            && copy.fingerprint() == fingerprint
            && copy.pattern().ok()? == universe.pattern().ok()?
        {
            return Some(period);
        } else if sheets > MAX_CHECKING_SHEETS {
            break;
        }
    }
    None
}
