//! One world's record, and a playhead that can go to any generation of it.

use std::sync::Arc;

use super::keyframes::Keyframes;
use super::playhead::Playhead;
use super::population_log::{PopulationLog, Sample};
use super::tower::Tower;
use crate::formats::{Export, ModelOptions};
use crate::life::{Limits, Population, Universe, UniverseError};
use crate::scene::{Change, Record, Story, View};

pub struct Timeline {
    title: String,
    record: Record,
    playhead: Playhead,
    keyframes: Keyframes,
    limits: Limits,
    /// The generation being worked toward.
    target: u64,
    /// The latest generation that this record has shown or changed.
    furthest: u64,
    populations: PopulationLog,
    /// The target is to be jumped to, and not played toward.
    is_jumping: bool,
}

/// A place to come back to.
pub(super) struct Bookmark {
    pub title: String,
    pub record: Record,
    pub generation: u64,
    pub furthest: u64,
    pub populations: PopulationLog,
    /// Spares replaying the record, while there is memory for it.
    pub playhead: Option<Playhead>,
}

impl Timeline {
    /// Opens a story at its start or its checkpoint. [`Self::work`] replays the rest.
    pub fn open(story: Story, limits: Limits, keyframe_bytes: u64) -> Result<Self, UniverseError> {
        let Story { title, record, generation, checkpoint, .. } = story;
        let mut keyframes = Keyframes::new(keyframe_bytes);
        let playhead = match &checkpoint {
            Some(scene) => {
                let (applied, _) = record.changes_around(scene.generation);
                Playhead { universe: scene.build(limits)?, applied: applied.len() }
            }
            None => Playhead::at_start(&record, limits)?,
        };
        if checkpoint.is_some() && keyframes.has_room_for(&playhead) {
            keyframes.keep(Arc::new(playhead.clone()));
        }
        let last_change = record.changes.last().map_or(0, |&(generation, _)| generation);
        Ok(Self {
            title,
            record,
            furthest: playhead.universe.generation().max(last_change),
            playhead,
            keyframes,
            limits,
            target: generation,
            populations: PopulationLog::default(),
            is_jumping: true,
        })
    }

    pub fn title(&self) -> &str {
        &self.title
    }

    /// All of it, with the changes that lie ahead after a rewind.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// Its cells can be read only between generations: see [`Universe::is_mid_step`].
    pub fn universe(&self) -> &Universe {
        &self.playhead.universe
    }

    pub fn into_universe(self) -> Universe {
        self.playhead.universe
    }

    pub fn target(&self) -> u64 {
        self.target
    }

    pub fn furthest(&self) -> u64 {
        self.furthest
    }

    /// How many of the record's changes the world has had.
    pub fn changes_applied(&self) -> usize {
        self.playhead.applied
    }

    /// Counts the present cells, and returns them with the samples for a graph.
    pub(super) fn sample(&mut self) -> (Population, &[Sample]) {
        let generation = self.universe().generation();
        let population = self.universe().population();
        self.populations.note(generation, population, self.is_jumping);
        (population, self.populations.around(generation))
    }

    pub fn export(&self, view: Option<View>) -> Export<'_> {
        Export {
            title: &self.title,
            universe: self.universe(),
            record: self.record.clone(),
            view,
            model: ModelOptions::default(),
        }
    }

    /// A 2D world's last generations as a 3D world. `None` if this one is 3D.
    pub fn tower(&self) -> Result<Option<Universe>, UniverseError> {
        (self.universe().rule().dimensions().axes() == 2)
            .then(|| Tower::default().build(self, self.limits))
            .transpose()
    }

    pub(super) fn record_so_far(&self) -> Record {
        Record {
            scene: self.record.scene.clone(),
            changes: self.record.changes[..self.playhead.applied].to_vec(),
        }
    }

    pub fn has_work(&self) -> bool {
        !self.playhead.has_reached(&self.record, self.target)
    }

    /// Asks for more generations after those already asked for.
    pub fn request(&mut self, generations: u64) -> Result<(), UniverseError> {
        self.target = self.target.checked_add(generations).ok_or(UniverseError::LastGeneration)?;
        self.is_jumping = false;
        Ok(())
    }

    /// Asks for any generation from the first on, earlier or later.
    pub fn seek(&mut self, generation: u64) -> Result<(), UniverseError> {
        let generation = generation.max(self.record.scene.generation);
        let is_ahead = generation >= self.earliest_stop();
        let has_shortcut = self
            .keyframes
            .before(generation)
            .is_some_and(|frame| frame.moment() > self.playhead.moment());
        if !is_ahead || has_shortcut {
            self.playhead = self.playhead_before(generation)?;
            self.keyframes.restart_count();
        }
        self.target = generation;
        self.is_jumping = true;
        Ok(())
    }

    /// A playhead from which `generation` can be replayed.
    pub(super) fn playhead_before(&self, generation: u64) -> Result<Playhead, UniverseError> {
        self.keyframes
            .before(generation)
            .cloned()
            .map_or_else(|| Playhead::at_start(&self.record, self.limits), Ok)
    }

    fn earliest_stop(&self) -> u64 {
        self.universe().generation() + u64::from(self.universe().is_mid_step())
    }

    /// Drops the work that has not begun.
    pub fn stop(&mut self) {
        self.target = self.earliest_stop();
    }

    /// Finishes the generation being stepped, so that the cells can be read.
    pub fn settle(&mut self) -> Result<(), UniverseError> {
        let generation = self.earliest_stop();
        let result = self.playhead.reach(&self.record, generation);
        self.after_work(result)
    }

    /// Does about `sheets` sheets of the work asked for.
    pub fn work(&mut self, sheets: usize) -> Result<(), UniverseError> {
        let result = self
            .playhead
            .work(&self.record, self.target, sheets)
            .map(|done| self.keyframes.note_work(done));
        self.after_work(result)?;
        if self.keyframes.is_due(&self.playhead) {
            self.settle()?;
            self.keyframes.keep(Arc::new(self.playhead.clone()));
        }
        Ok(())
    }

    /// After an error the world stays where it got to, and what lay ahead is dropped.
    fn after_work(&mut self, result: Result<(), UniverseError>) -> Result<(), UniverseError> {
        self.furthest = self.furthest.max(self.universe().generation());
        result.inspect_err(|_| {
            self.record.changes.truncate(self.playhead.applied);
            self.stop();
        })
    }

    /// The same past with a new future, which begins with `change`. The timeline must be settled.
    pub(super) fn branch(&self, change: Change) -> Result<Self, UniverseError> {
        let (mut playhead, mut record, generation) =
            (self.playhead.clone(), self.record_so_far(), self.universe().generation());
        playhead.apply(&change)?;
        record.changes.push((generation, change));
        let bookmark = Bookmark {
            title: self.title.clone(),
            record,
            generation,
            furthest: generation,
            populations: self.populations.before(generation),
            playhead: Some(playhead),
        };
        Ok(Self { is_jumping: self.is_jumping, ..self.resume(bookmark, self.limits)? })
    }

    /// Goes to a bookmark, keeping the keyframes that still hold.
    pub(super) fn resume(&self, bookmark: Bookmark, limits: Limits) -> Result<Self, UniverseError> {
        let Bookmark { title, record, generation, furthest, populations, playhead } = bookmark;
        let keyframes = self.keyframes.shared_with(&self.record, &record);
        let playhead = playhead.or_else(|| keyframes.before(generation).cloned());
        let playhead = playhead.map_or_else(|| Playhead::at_start(&record, limits), Ok)?;
        Ok(Self {
            title,
            record,
            playhead,
            keyframes,
            limits,
            target: generation,
            furthest,
            populations,
            is_jumping: true,
        })
    }

    pub(super) fn into_bookmark(self) -> Bookmark {
        let Self { title, record, playhead, target, furthest, populations, .. } = self;
        Bookmark {
            title,
            record,
            generation: target,
            furthest,
            populations,
            playhead: Some(playhead),
        }
    }

    #[cfg(test)]
    pub(super) fn keyframe_memory(&self) -> u64 {
        self.keyframes.memory()
    }
}
