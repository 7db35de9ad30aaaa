//! The timeline: a world's record, and a playhead that can go to any generation of it.

use std::sync::Arc;

use life::{EngineChoice, ExactPopulation, Limits, Rule, Universe, UniverseError, Work};
use scene::{Change, Playhead, Record, Story};

use super::keyframes::Keyframes;
use super::population_log::{PopulationLog, Sample};
use super::{Settled, Title};

pub struct Timeline {
    title: Title,
    record: Record,
    playhead: Playhead,
    keyframes: Keyframes,
    limits: Limits,
    /// The generation being worked toward.
    target: u64,
    /// The generation at which the work toward `target` began.
    work_start: u64,
    /// The latest generation that this record has shown or changed.
    furthest: u64,
    populations: PopulationLog,
    /// Whether the target was reached by a jump, rather than by playing through each generation.
    is_jumping: bool,
}

/// A saved position in a timeline, which undo and redo return to.
#[derive(Clone)]
pub struct Bookmark {
    pub title: Title,
    pub record: Record,
    pub generation: u64,
    pub furthest: u64,
    pub populations: PopulationLog,
    /// A copy of the world, which saves replaying the record. The copy is dropped when memory runs short.
    pub playhead: Option<Playhead>,
}

impl Timeline {
    /// Opens a story at its start or its checkpoint. [`Self::work`] replays the rest.
    pub fn open(story: Story, limits: Limits, keyframe_bytes: u64) -> Result<Self, UniverseError> {
        let playhead = story.playhead(limits)?;
        let Story {
            title,
            annotation,
            record,
            generation,
            checkpoint,
            presentation,
            ..
        } = story;
        let mut keyframes = Keyframes::new(keyframe_bytes);
        if checkpoint.is_some() && keyframes.has_room_for(&playhead) {
            keyframes.keep(Arc::new(playhead.clone()));
        }
        let last_change = record
            .changes
            .last()
            .map_or(0, |&(generation, _)| generation);
        Ok(Self {
            title: Title::opened(title, annotation, presentation),
            record,
            work_start: playhead.generation(),
            furthest: playhead.generation().max(last_change),
            playhead,
            keyframes,
            limits,
            target: generation,
            populations: PopulationLog::default(),
            is_jumping: true,
        })
    }

    pub fn title(&self) -> &Title {
        &self.title
    }

    pub(crate) fn with_title(self, title: Title) -> Self {
        Self { title, ..self }
    }

    /// The whole record, including any changes that lie ahead after a rewind.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The last generation that was completed.
    pub fn generation(&self) -> u64 {
        self.playhead.generation()
    }

    /// The generation reached so far, counting the finished part of a HashLife jump.
    pub fn progress(&self) -> u64 {
        self.playhead.stepper.progress().min(self.target)
    }

    /// An estimate of how much of the requested work is done, from 0 to 1.
    pub fn share_done(&self) -> f32 {
        let since = |generation: u64| generation.saturating_sub(self.work_start) as f32;
        let done = since(self.progress());
        let all = since(self.target).max(1.0);
        match self.playhead.stepper.engine() {
            // HashLife's jumps double in length. At best every jump costs the same, and at worst every generation does.
            EngineChoice::Hashlife => (done / all).midpoint(done.ln_1p() / all.ln_1p()),
            _ => done / all,
        }
    }

    /// How many of the record's changes have been applied to the cells.
    pub fn changes_made(&self) -> usize {
        self.playhead.applied
    }

    /// A value that changes whenever settling would give different cells.
    pub fn moment(&self) -> (u64, usize) {
        (self.playhead.stepper.earliest_stop(), self.playhead.applied)
    }

    /// Frees the engine's caches, for a world that will not be stepped again.
    pub fn drop_cache(&mut self) {
        self.playhead.stepper.drop_cache();
    }

    pub fn rule(&self) -> Rule {
        *self.playhead.stepper.rule()
    }

    pub fn into_universe(self) -> Universe {
        self.playhead.stepper.into_universe()
    }

    pub fn target(&self) -> u64 {
        self.target
    }

    pub fn furthest(&self) -> u64 {
        self.furthest
    }

    /// Counts the present cells, and returns them with the samples for a graph.
    pub fn sample(&mut self) -> (ExactPopulation, &[Sample]) {
        let universe = self.finish_generation().universe;
        let generation = universe.generation();
        let population = universe.exact_population();
        self.populations
            .note(generation, &population, self.is_jumping);
        (population, self.populations.around(generation))
    }

    pub fn has_work(&self) -> bool {
        !self.playhead.has_reached(&self.record, self.target)
    }

    /// Asks for more generations after those already asked for.
    pub fn request(&mut self, generations: u64) -> Result<(), UniverseError> {
        self.work_start = self.generation();
        self.target = self
            .target
            .checked_add(generations)
            .ok_or(UniverseError::LastGeneration)?;
        self.is_jumping = false;
        Ok(())
    }

    /// Says that the coming requests, however short each is, will go on to `generation`.
    pub fn expect_to_reach(&mut self, generation: u64) {
        self.playhead.stepper.expect_to_reach(generation);
    }

    /// Sets the target to any generation of the record, earlier or later than the present one.
    pub fn seek(&mut self, generation: u64) -> Result<(), UniverseError> {
        let generation = generation.max(self.record.scene.generation);
        let is_ahead = generation >= self.playhead.stepper.earliest_stop();
        let has_shortcut = self
            .keyframes
            .before(generation)
            .is_some_and(|frame| frame.moment() > self.playhead.moment());
        if !is_ahead || has_shortcut {
            self.playhead =
                self.keyframes
                    .playhead_before(generation, &self.record, self.limits)?;
            self.keyframes.restart_count();
        }
        self.work_start = self.generation();
        self.target = generation;
        self.is_jumping = true;
        Ok(())
    }

    /// Cancels the requested generations that have not begun.
    pub fn stop(&mut self) {
        self.target = self.playhead.stepper.earliest_stop();
    }

    /// Finishes the generation being stepped, and makes the changes that are due at it.
    pub fn settle(&mut self) -> Result<Settled<'_>, UniverseError> {
        let result = self.playhead.settle(&mut self.record);
        self.after_work(result)?;
        Ok(self.finish_generation())
    }

    /// Finishes the generation being stepped. Unlike [`Self::settle`], this cannot fail, because it leaves any changes
    /// that are due to [`Self::work`].
    pub fn finish_generation(&mut self) -> Settled<'_> {
        let universe = self.playhead.stepper.settle();
        self.furthest = self.furthest.max(universe.generation());
        Settled {
            universe,
            title: &self.title,
            record: &self.record,
            changes_made: &self.record.changes[..self.playhead.applied],
            keyframes: &self.keyframes,
        }
    }

    /// Does about `budget` of the work asked for.
    pub fn work(&mut self, budget: Work) -> Result<(), UniverseError> {
        let result = self.playhead.play(&mut self.record, self.target, budget);
        let done = self.after_work(result)?;
        self.keyframes.note_work(done);
        if self.keyframes.is_due(&self.playhead) {
            self.settle()?;
            self.keyframes.keep(Arc::new(self.playhead.clone()));
        }
        Ok(())
    }

    /// Updates the timeline after some work. After an error, the generations that were still requested are dropped.
    fn after_work<T>(&mut self, result: Result<T, UniverseError>) -> Result<T, UniverseError> {
        self.furthest = self.furthest.max(self.generation());
        result.inspect_err(|_| self.stop())
    }

    /// Returns a timeline with the same past and a new future, which begins with `change`.
    pub(crate) fn branch(&mut self, change: Change) -> Result<Self, UniverseError> {
        let mut record = self.settle()?.record_so_far();
        let mut playhead = self.playhead.clone();
        let generation = self.generation();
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
        Ok(Self {
            is_jumping: self.is_jumping,
            ..self.resume(bookmark, self.limits)?
        })
    }

    /// Returns a copy that stands at the present generation, and steps on its own.
    pub(crate) fn fork(&mut self) -> Result<Self, UniverseError> {
        let playhead = self.settle()?.playhead();
        let bookmark = Bookmark {
            title: self.title.clone(),
            record: self.record.clone(),
            generation: playhead.generation(),
            furthest: self.furthest,
            populations: PopulationLog::default(),
            playhead: Some(playhead),
        };
        self.resume(bookmark, self.limits)
    }

    /// Returns the timeline at a bookmark, with the keyframes that are still valid for it.
    pub(crate) fn resume(&self, bookmark: Bookmark, limits: Limits) -> Result<Self, UniverseError> {
        let Bookmark {
            title,
            record,
            generation,
            furthest,
            populations,
            playhead,
        } = bookmark;
        let keyframes = self.keyframes.shared_with(&self.record, &record);
        let playhead = match playhead {
            Some(playhead) => playhead,
            None => keyframes.playhead_before(generation, &record, limits)?,
        };
        Ok(Self {
            title,
            record,
            work_start: playhead.generation(),
            playhead,
            keyframes,
            limits,
            target: generation,
            furthest,
            populations,
            is_jumping: true,
        })
    }

    /// A bookmark just before the record's change at `index` was made.
    pub(crate) fn bookmark_before(&self, index: usize) -> Bookmark {
        let (generation, _) = self.record.changes[index];
        Bookmark {
            title: self.title.clone(),
            record: Record {
                scene: self.record.scene.clone(),
                changes: self.record.changes[..index].to_vec(),
            },
            generation,
            furthest: generation,
            populations: PopulationLog::default(),
            playhead: None,
        }
    }

    pub(crate) fn into_bookmark(self) -> Bookmark {
        let Self {
            title,
            record,
            mut playhead,
            target,
            furthest,
            populations,
            ..
        } = self;
        playhead.stepper.drop_cache();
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
    pub(crate) fn keyframe_memory(&self) -> u64 {
        self.keyframes.memory()
    }
}
