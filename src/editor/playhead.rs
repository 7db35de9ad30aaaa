//! A world at one moment of its record.

use crate::life::{Limits, Universe, UniverseError};
use crate::scene::{Change, Record};

#[derive(Clone)]
pub(super) struct Playhead {
    pub universe: Universe,
    /// How many of the record's changes it has had.
    pub applied: usize,
}

impl Playhead {
    pub fn at_start(record: &Record, limits: Limits) -> Result<Self, UniverseError> {
        Ok(Self { universe: record.scene.build(limits)?, applied: 0 })
    }

    /// Orders the moments of one record.
    pub fn moment(&self) -> (u64, usize) {
        (self.universe.generation(), self.applied)
    }

    /// Whether it shows `generation` with all the changes made to it.
    pub fn has_reached(&self, record: &Record, generation: u64) -> bool {
        self.universe.generation() >= generation && self.due_change(record).is_none()
    }

    fn due_change<'a>(&self, record: &'a Record) -> Option<&'a Change> {
        let (generation, change) = record.changes.get(self.applied)?;
        (*generation <= self.universe.generation()).then_some(change)
    }

    /// Does about `sheets` sheets of the work of reaching `target`, and returns how many it did.
    pub fn work(
        &mut self,
        record: &Record,
        target: u64,
        sheets: usize,
    ) -> Result<usize, UniverseError> {
        if let Some(change) = self.due_change(record) {
            return self.apply(change).map(|()| 1);
        }
        let next_change =
            record.changes.get(self.applied).map_or(u64::MAX, |&(generation, _)| generation);
        self.universe.advance_slice(target.min(next_change), sheets)
    }

    pub fn reach(&mut self, record: &Record, target: u64) -> Result<(), UniverseError> {
        while !self.has_reached(record, target) {
            self.work(record, target, usize::MAX)?;
        }
        Ok(())
    }

    /// An edit that fails may be left half made.
    pub fn apply(&mut self, change: &Change) -> Result<(), UniverseError> {
        match change {
            Change::Rule(rule) => self.universe = self.universe.with_rule(*rule)?,
            Change::Edit(edit) => {
                self.universe.erase(&edit.erased)?;
                self.universe.insert(&edit.added)?;
            }
        }
        self.applied += 1;
        Ok(())
    }
}
