//! The playhead, which replays a record: it steps a world and makes each recorded change when it is due.

use life::{Limits, Stepper, Universe, UniverseError, Work};

use crate::{Change, Record};

/// A world at one moment of a [`Record`]. The window, the command line and Python all replay through a playhead.
///
/// The owner of a record moves forward with [`Self::play`] and [`Self::settle`], which keep the record true after an
/// error. [`Self::work`] and [`Self::reach`] are for a playhead that is thrown away if it fails.
#[derive(Clone)]
pub struct Playhead {
    pub stepper: Stepper,
    /// How many of the record's changes have been applied.
    pub applied: usize,
}

impl Playhead {
    pub fn at_start(record: &Record, limits: Limits) -> Result<Self, UniverseError> {
        Ok(Self {
            stepper: record.scene.build(limits)?.into(),
            applied: 0,
        })
    }

    pub fn generation(&self) -> u64 {
        self.stepper.generation()
    }

    pub fn memory(&self) -> u64 {
        self.stepper.memory()
    }

    /// A key that sorts the playheads of one record from earliest to latest.
    pub fn moment(&self) -> (u64, usize) {
        (self.generation(), self.applied)
    }

    /// Whether the playhead is at or past `generation`, with every change that is due applied.
    pub fn has_reached(&self, record: &Record, generation: u64) -> bool {
        self.generation() >= generation && self.due_change(record).is_none()
    }

    fn due_change<'a>(&self, record: &'a Record) -> Option<&'a Change> {
        let (generation, change) = record.changes.get(self.applied)?;
        (*generation <= self.generation()).then_some(change)
    }

    /// Does about `budget` of the work of reaching `target`, and returns how much work was done.
    pub fn work(
        &mut self,
        record: &Record,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        if let Some(change) = self.due_change(record) {
            return self.apply(change).map(|()| Work::LEAST);
        }
        let next_change = record
            .changes
            .get(self.applied)
            .map_or(u64::MAX, |&(generation, _)| generation);
        self.stepper.work(target.min(next_change), budget)
    }

    /// Replays to `target`, however long that takes.
    pub fn reach(&mut self, record: &Record, target: u64) -> Result<&Universe, UniverseError> {
        while !self.has_reached(record, target) {
            self.work(record, target, Work::UNLIMITED)?;
        }
        Ok(self.stepper.settle())
    }

    /// Does about `budget` of the work of reaching `target`, and returns how much work was done.
    ///
    /// After an error, the changes that have not been applied are dropped from `record`. The world stays where it got
    /// to, and can go on from there without meeting a failed change again.
    pub fn play(
        &mut self,
        record: &mut Record,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let result = self.work(record, target, budget);
        result.inspect_err(|_| record.changes.truncate(self.applied))
    }

    /// Finishes the generation being stepped, and applies the changes that are due at it. An error has the same effect
    /// as in [`Self::play`].
    pub fn settle(&mut self, record: &mut Record) -> Result<(), UniverseError> {
        let generation = self.stepper.settle().generation();
        while !self.has_reached(record, generation) {
            self.play(record, generation, Work::UNLIMITED)?;
        }
        Ok(())
    }

    /// Applies the record's next change. An edit that fails may be left half made.
    pub fn apply(&mut self, change: &Change) -> Result<(), UniverseError> {
        change.make(self.stepper.settle())?;
        self.applied += 1;
        Ok(())
    }
}
