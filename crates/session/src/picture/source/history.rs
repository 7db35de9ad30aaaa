//! What a picture needs of earlier generations: the cells' ages, and the previous generation to animate from.

use life::{BitPlanes, Crop, UniverseError, Work};
use scene::Playhead;

use super::tones::{TONE_BITS, Tones};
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

/// Follows a timeline with a separate playhead, so that a generation looks the same however it was reached. Drop this
/// history when the record changes.
pub(crate) struct RecentHistory {
    playhead: Playhead,
    needs: HistoryNeeds,
    pub ages: Tones,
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
                    && (first..=present).contains(&history.playhead.generation()) =>
            {
                history
            }
            _ => Self::starting(replayed(now, first, max_replay)?, now, needs)?,
        };
        for generation in history.playhead.generation()..present {
            if needs.keeps_previous && generation + 1 == present {
                let cells = history.playhead.reach(now.record, generation)?.cells();
                history.previous = Some(PastGeneration {
                    planes: cells.planes(Crop::none())?.into_owned(),
                    ages: history.ages.clone(),
                });
            }
            history.go_to(now, generation + 1)?;
        }
        Ok(history)
    }

    fn starting(
        playhead: Playhead,
        now: Settled,
        needs: HistoryNeeds,
    ) -> Result<Self, UniverseError> {
        let generation = playhead.generation();
        let mut history = Self {
            playhead,
            needs,
            ages: Tones::default(),
            previous: None,
        };
        history.go_to(now, generation)?;
        Ok(history)
    }

    fn go_to(&mut self, now: Settled, generation: u64) -> Result<(), UniverseError> {
        let cells = self.playhead.reach(now.record, generation)?.cells();
        if self.needs.age_bits > 0 {
            self.ages
                .grow_older(&*cells.planes(Crop::none())?, self.needs.age_bits);
        }
        Ok(())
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
