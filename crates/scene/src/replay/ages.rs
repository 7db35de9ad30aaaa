//! Counts the ages of cells, by replaying their last generations.

use life::{Crop, Tones, Universe, UniverseError};

use crate::{Playhead, Record};

/// Follows a record with a playhead of its own, so that a generation has the same ages however it was reached. Drop the
/// counter when the record changes.
#[derive(Clone)]
pub struct AgeCounter {
    playhead: Playhead,
    bits: usize,
    ages: Tones,
}

impl AgeCounter {
    /// The bits of the ages in models and arrays, and the age at which those stop.
    pub const FULL_BITS: usize = 8;
    pub const OLDEST: u64 = (1 << Self::FULL_BITS) - 1;

    /// Starts with every live cell of `playhead` newborn. Ages stop at the most that `bits` can hold, and with no bits
    /// the counter only replays.
    pub fn new(playhead: Playhead, record: &Record, bits: usize) -> Result<Self, UniverseError> {
        let generation = playhead.generation();
        let mut counter = Self {
            playhead,
            bits,
            ages: Tones::default(),
        };
        counter.count(record, generation)?;
        Ok(counter)
    }

    pub fn generation(&self) -> u64 {
        self.playhead.generation()
    }

    /// For each live cell, the generations in a row that it has been alive for. A newborn is 1.
    pub fn ages(&self) -> &Tones {
        &self.ages
    }

    /// Goes on to `generation`, and returns the world there. Generations too early to matter are jumped over.
    pub fn reach(&mut self, record: &Record, generation: u64) -> Result<&Universe, UniverseError> {
        while self.generation() < generation {
            self.advance_toward(record, generation)?;
        }
        self.playhead.reach(record, generation)
    }

    /// Does one generation of [`Self::reach`], or its jump.
    pub fn advance_toward(
        &mut self,
        record: &Record,
        generation: u64,
    ) -> Result<(), UniverseError> {
        let first = generation.saturating_sub((1 << self.bits) - 1);
        if first > self.generation() + 1 {
            self.ages = Tones::default();
        }
        self.count(record, first.max(self.generation() + 1))
    }

    fn count(&mut self, record: &Record, generation: u64) -> Result<(), UniverseError> {
        let cells = self.playhead.reach(record, generation)?.cells();
        if self.bits > 0 {
            self.ages
                .grow_older(&*cells.planes(Crop::none())?, self.bits);
        }
        Ok(())
    }
}
