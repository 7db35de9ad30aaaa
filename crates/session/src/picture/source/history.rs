//! What a picture needs of earlier generations: the cells' ages, and the previous generation to animate from.

use life::{BitPlanes, Crop, Tones, UniverseError, Work};
use scene::{AgeCounter, Playhead};

use super::TONE_BITS;
use crate::editor::Settled;

/// The cells of one generation, and their ages.
pub(crate) struct PastGeneration {
    pub planes: BitPlanes,
    pub ages: Tones,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct HistoryNeeds {
    /// The bits in each cell's age, or 0 for no ages.
    pub age_bits: usize,
    pub keeps_previous: bool,
}

impl HistoryNeeds {
    pub const FULL_AGE_BITS: usize = TONE_BITS;

    pub fn oldest_age(self) -> u8 {
        (1 << self.age_bits) - 1
    }
}

/// The last generations of a timeline. Drop this history when the record changes.
pub(crate) struct RecentHistory {
    counter: AgeCounter,
    needs: HistoryNeeds,
    pub previous: Option<PastGeneration>,
}

impl RecentHistory {
    /// Replays the history up to the present. If that would take more work than `max_replay`, the
    /// history starts at the present.
    pub fn up_to(
        now: Settled,
        known: Option<Self>,
        needs: HistoryNeeds,
        max_replay: Work,
    ) -> Result<Self, UniverseError> {
        let present = now.universe.generation();
        let depth = needs.oldest_age().max(1).into();
        let first = present
            .saturating_sub(depth)
            .max(now.record.scene.generation);
        let mut history = match known {
            Some(history)
                if history.needs == needs
                    && (first..=present).contains(&history.counter.generation()) =>
            {
                history
            }
            _ => Self {
                counter: AgeCounter::new(
                    replayed(now, first, max_replay)?,
                    now.record,
                    needs.age_bits,
                )?,
                needs,
                previous: None,
            },
        };
        let counter = &mut history.counter;
        if needs.keeps_previous && counter.generation() < present {
            let cells = counter.reach(now.record, present - 1)?.cells();
            history.previous = Some(PastGeneration {
                planes: cells.planes(Crop::none())?.into_owned(),
                ages: counter.ages().clone(),
            });
        }
        counter.reach(now.record, present)?;
        Ok(history)
    }

    pub fn ages(&self) -> &Tones {
        self.counter.ages()
    }
}

fn replayed(now: Settled, generation: u64, max_replay: Work) -> Result<Playhead, UniverseError> {
    if generation == now.universe.generation() {
        return Ok(now.playhead());
    }
    let mut playhead = now.playhead_before(generation)?;
    let mut spent = Work::NONE;
    while !playhead.has_reached(now.record, generation) {
        if spent > max_replay {
            return Ok(now.playhead());
        }
        spent += Work::LEAST + playhead.work(now.record, generation, Work::milliseconds(5))?;
    }
    Ok(playhead)
}
