//! Takes snapshots when they are due, and keeps the state that one snapshot passes to the next.

use std::sync::Arc;
use std::time::Duration;

use formats::{link, picture_file};
use life::{Limits, UniverseError};
use scene::View;
use web_time::Instant;

use super::fate::FateWatcher;
use crate::editor::{CircuitReading, Editor, Settled};
use crate::picture::{Framing, NextStep, PictureMaker};
use crate::{Capture, Fate, Snapshot, file_stem};

/// How often a long catch-up shows where it has got to.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(150);

pub(crate) struct Publisher {
    framing: Framing,
    pictures: PictureMaker,
    fate: FateWatcher,
    /// The number of the record's changes that had been applied at the last snapshot.
    changes_seen: usize,
    edition: u64,
    is_stale: bool,
    /// When the world last stood still or was shown.
    last_shown: Instant,
    /// How long the last snapshot took.
    cost: Duration,
}

impl Publisher {
    pub fn new(limits: Limits) -> Self {
        Self {
            framing: Framing::default(),
            pictures: PictureMaker::new(limits),
            fate: FateWatcher::default(),
            changes_seen: 0,
            edition: 0,
            is_stale: true,
            last_shown: Instant::now(),
            cost: Duration::ZERO,
        }
    }

    pub fn cost(&self) -> Duration {
        self.cost
    }

    pub fn reframe(&mut self, framing: Framing) {
        self.framing = framing;
        self.is_stale = true;
    }

    pub fn note_steps(&mut self) {
        self.is_stale = true;
    }

    pub fn note_jump(&mut self) {
        self.fate = FateWatcher::default();
        self.is_stale = true;
    }

    /// Notes that the record was replaced. `is_same` is true if the world only restarted from the record that it had.
    pub fn note_new_record(&mut self, is_same: bool) {
        self.pictures.note_new_record();
        self.edition += u64::from(!is_same);
        self.note_jump();
    }

    pub fn note_rest(&mut self) {
        self.last_shown = Instant::now();
    }

    pub fn is_progress_due(&self) -> bool {
        self.last_shown.elapsed() > PROGRESS_INTERVAL.max(4 * self.cost)
    }

    /// Takes a snapshot, or returns `None` if the last one is still current.
    pub fn publish(&mut self, editor: &mut Editor) -> Result<Option<Snapshot>, UniverseError> {
        if !std::mem::take(&mut self.is_stale) {
            return Ok(None);
        }
        let began = Instant::now();
        let snapshot = self.snapshot(editor)?;
        self.last_shown = Instant::now();
        self.cost = began.elapsed();
        Ok(Some(snapshot))
    }

    pub fn snapshot(&mut self, editor: &mut Editor) -> Result<Snapshot, UniverseError> {
        let (population, graph) = editor.timeline.sample();
        let graph = graph.to_vec();
        let soup = editor.soup();
        let sides = editor.sides();
        let world_id = editor.world_id();
        let is_user_work = editor.is_user_work();
        let can_undo = editor.can_undo();
        let can_redo = editor.can_redo();
        let furthest_generation = editor.timeline.furthest();
        let now = editor.timeline.finish_generation();
        let universe = now.universe;
        if self.changes_seen != now.changes_made.len() {
            self.changes_seen = now.changes_made.len();
            self.edition += 1;
            self.fate = FateWatcher::default();
        }
        let picture = self.pictures.make(now, &self.framing)?;
        let fate = self.fate.watch(universe, population.saturated());
        let needs_cells = self.framing.needs_cells;
        let wants_next_step = self.framing.needs_next_step && !picture.is_tower;
        let next_step = wants_next_step.then(|| Arc::new(NextStep::of(universe, &self.framing)));
        Ok(Snapshot {
            title: now.title.clone(),
            world_id,
            edition: self.edition,
            is_user_work,
            rule: *universe.rule(),
            topology: universe.topology(),
            is_confined: universe.inside().is_some(),
            soup,
            sides,
            generation: universe.generation(),
            first_generation: now.record.scene.generation,
            furthest_generation,
            population,
            graph,
            fate: fate.filter(|_| !now.has_changes_ahead()),
            circuit: CircuitReading::of(now, matches!(fate, Some(Fate::Repeats { .. }))),
            can_undo,
            can_redo,
            picture: Arc::new(picture),
            cells: needs_cells.then(|| Arc::new(universe.copy_in_memory())),
            changes: if needs_cells {
                now.changes_made.to_vec()
            } else {
                Vec::new()
            },
            next_step,
        })
    }

    pub fn capture(
        &mut self,
        now: Settled,
        framing: &Framing,
        view: View,
    ) -> Result<Capture, UniverseError> {
        let export = now.export(Some(view));
        let link = link::write(&export).ok();
        Ok(Capture {
            picture: Arc::new(self.pictures.make_immutable(now, framing)?),
            left_out: picture_file::left_out(&export, link.as_deref()),
            link,
            file_stem: file_stem(now.title.text(), now.universe.generation()),
        })
    }
}
