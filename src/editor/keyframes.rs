//! Copies of a world's past, from which any generation can be replayed.

use std::sync::Arc;

use super::playhead::Playhead;
use crate::scene::Record;

/// The stepping between keyframes at first, in sheets: a few hundredths of a second.
const FIRST_SPACING: u64 = 100_000;

/// Copying a world must stay cheap beside stepping it.
const BYTES_COPIED_PER_SHEET_STEPPED: u64 = 100;

#[derive(Clone)]
pub(super) struct Keyframes {
    /// In order.
    frames: Vec<Arc<Playhead>>,
    budget_bytes: u64,
    spacing: u64,
    sheets_since_last: u64,
}

impl Keyframes {
    pub fn new(budget_bytes: u64) -> Self {
        Self { frames: Vec::new(), budget_bytes, spacing: FIRST_SPACING, sheets_since_last: 0 }
    }

    pub fn memory(&self) -> u64 {
        self.frames.iter().map(|frame| frame.universe.memory()).sum()
    }

    pub fn note_work(&mut self, sheets: usize) {
        self.sheets_since_last = self.sheets_since_last.saturating_add(sheets as u64);
    }

    pub fn is_due(&self, playhead: &Playhead) -> bool {
        let bytes = playhead.universe.memory();
        self.has_room_for(playhead)
            && self.sheets_since_last >= self.spacing.max(bytes / BYTES_COPIED_PER_SHEET_STEPPED)
    }

    pub fn has_room_for(&self, playhead: &Playhead) -> bool {
        2 * playhead.universe.memory() < self.budget_bytes
    }

    /// Over budget, every other keyframe goes, and new ones come half as often.
    pub fn keep(&mut self, playhead: Arc<Playhead>) {
        self.sheets_since_last = 0;
        if let Err(place) =
            self.frames.binary_search_by_key(&playhead.moment(), |frame| frame.moment())
        {
            self.frames.insert(place, playhead);
        }
        while self.memory() > self.budget_bytes {
            let mut is_kept = true;
            self.frames.retain(|_| {
                is_kept = !is_kept;
                is_kept
            });
            self.spacing = self.spacing.saturating_mul(2);
        }
    }

    /// The last one at or before `generation`.
    pub fn before(&self, generation: u64) -> Option<&Playhead> {
        self.frames.iter().rfind(|frame| frame.universe.generation() <= generation).map(Arc::as_ref)
    }

    pub fn restart_count(&mut self) {
        self.sheets_since_last = 0;
    }

    /// Those of `old` that `new` passes through too.
    pub fn shared_with(&self, old: &Record, new: &Record) -> Self {
        if old.scene != new.scene {
            return Self::new(self.budget_bytes);
        }
        let common =
            old.changes.iter().zip(&new.changes).take_while(|(old, new)| old == new).count();
        let parting = new.changes.get(common).map_or(u64::MAX, |&(generation, _)| generation);
        let is_shared = |frame: &&Arc<Playhead>| {
            frame.applied <= common && frame.universe.generation() <= parting
        };
        Self { frames: self.frames.iter().filter(is_shared).cloned().collect(), ..*self }
    }
}
