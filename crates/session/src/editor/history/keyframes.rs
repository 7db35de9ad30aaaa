//! Copies of a world's past, from which any generation can be replayed.

use std::sync::Arc;

use life::{Limits, UniverseError, Work};
use scene::{Playhead, Record};

/// How much stepping lies between keyframes, until the memory budget forces them further apart.
const FIRST_SPACING: Work = Work::milliseconds(25);

/// Limits how often a large world is copied, so that keyframes stay cheap compared with stepping.
const BYTES_COPIED_PER_MICROSECOND_STEPPED: u64 = 400;

#[derive(Clone)]
pub(super) struct Keyframes {
    /// The keyframes, earliest first.
    frames: Vec<Arc<Playhead>>,
    budget_bytes: u64,
    spacing: Work,
    work_since_last: Work,
}

impl Keyframes {
    pub fn new(budget_bytes: u64) -> Self {
        Self {
            frames: Vec::new(),
            budget_bytes,
            spacing: FIRST_SPACING,
            work_since_last: Work::NONE,
        }
    }

    pub fn memory(&self) -> u64 {
        self.frames.iter().map(|frame| frame.memory()).sum()
    }

    pub fn note_work(&mut self, work: Work) {
        self.work_since_last += work;
    }

    pub fn is_due(&self, playhead: &Playhead) -> bool {
        let worth_copying =
            Work::microseconds(playhead.memory() / BYTES_COPIED_PER_MICROSECOND_STEPPED);
        self.has_room_for(playhead) && self.work_since_last >= self.spacing.max(worth_copying)
    }

    pub fn has_room_for(&self, playhead: &Playhead) -> bool {
        playhead.memory() <= self.budget_bytes
    }

    /// Stores a keyframe. When the budget is exceeded, every other keyframe is dropped and new ones are made half as
    /// often.
    pub fn keep(&mut self, playhead: Arc<Playhead>) {
        self.work_since_last = Work::NONE;
        if let Err(place) = self
            .frames
            .binary_search_by_key(&playhead.moment(), |frame| frame.moment())
        {
            self.frames.insert(place, playhead);
        }
        while self.memory() > self.budget_bytes {
            let mut is_kept = true;
            self.frames.retain(|_| {
                is_kept = !is_kept;
                is_kept
            });
            self.spacing = self.spacing.times(2);
        }
    }

    /// The last keyframe at or before `generation`.
    pub fn before(&self, generation: u64) -> Option<&Playhead> {
        self.frames
            .iter()
            .rfind(|frame| frame.generation() <= generation)
            .map(Arc::as_ref)
    }

    /// A copy of the last keyframe at or before `generation`, or else a playhead at the start of the record.
    pub fn playhead_before(
        &self,
        generation: u64,
        record: &Record,
        limits: Limits,
    ) -> Result<Playhead, UniverseError> {
        match self.before(generation) {
            Some(frame) => Ok(frame.clone()),
            None => Playhead::at_start(record, limits),
        }
    }

    pub fn restart_count(&mut self) {
        self.work_since_last = Work::NONE;
    }

    /// The keyframes of the record `old` that are also valid for the record `new`.
    pub fn shared_with(&self, old: &Record, new: &Record) -> Self {
        if old.scene != new.scene {
            return Self::new(self.budget_bytes);
        }
        let common = old
            .changes
            .iter()
            .zip(&new.changes)
            .take_while(|(old, new)| old == new)
            .count();
        let first_difference = new
            .changes
            .get(common)
            .map_or(u64::MAX, |&(generation, _)| generation);
        let is_shared = |frame: &&Arc<Playhead>| {
            frame.applied <= common && frame.generation() <= first_difference
        };
        Self {
            frames: self.frames.iter().filter(is_shared).cloned().collect(),
            ..*self
        }
    }
}
