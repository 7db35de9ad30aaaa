//! A world with its past, its name and its view.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Annotation, Change, Playhead, Record, Scene, Show, TableDoubt, View};
use crate::life::{Limits, Pattern, Rule, Topology, Universe, UniverseError};

/// A world ready to open.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Story {
    pub title: String,
    pub annotation: Annotation,
    pub record: Record,
    /// The generation to open at. The record may go on past it.
    pub generation: u64,
    pub checkpoint: Option<Checkpoint>,
    pub view: Option<View>,
    /// A view overrules its look and its camera.
    pub show: Show,
    /// A link or a saved world is there to be seen as it was.
    pub opens_paused: bool,
    /// Whether the rule is only a default, since neither the file nor the user named one.
    pub has_default_rule: bool,
    /// Whether the world is the user's own from the start, as one made from a typed rule is.
    pub is_work: bool,
    /// What the user should know about how it was read.
    pub notices: Vec<String>,
    pub doubt: Option<TableDoubt>,
}

/// The cells at the generation that a story opens at, which spare replaying its record.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Checkpoint {
    pub scene: Scene,
    /// How many of the record's changes the cells have had.
    pub changes_made: usize,
}

impl Story {
    /// For random cells that have no name of their own.
    pub const SOUP_TITLE: &str = "Soup";

    pub fn new(title: impl Into<String>, scene: Scene) -> Self {
        Self {
            title: title.into(),
            annotation: Annotation::default(),
            generation: scene.generation,
            record: Record {
                scene,
                changes: Vec::new(),
            },
            checkpoint: None,
            view: None,
            show: Show::default(),
            opens_paused: false,
            has_default_rule: false,
            is_work: false,
            notices: Vec::new(),
            doubt: None,
        }
    }

    /// The scene that opening builds, and how many of the record's changes that scene has had.
    pub fn opening_scene(&self) -> (&Scene, usize) {
        match &self.checkpoint {
            Some(checkpoint) => (&checkpoint.scene, checkpoint.changes_made),
            None => (&self.record.scene, 0),
        }
    }

    /// The rule at the generation that the story opens at.
    pub fn rule(&self) -> Rule {
        let (scene, changes_made) = self.opening_scene();
        let (past, _) = self.record.changes_around(self.generation);
        let mut due = past[changes_made..].iter().rev();
        due.find_map(|(_, change)| change.rule())
            .unwrap_or(scene.rule)
    }

    pub fn topology(&self) -> Topology {
        self.opening_scene().0.topology
    }

    /// The cells at the generation that the story opens at, if it lists them.
    pub fn listed_present(&self) -> Option<&Pattern> {
        let (scene, changes_made) = self.opening_scene();
        let (past, _) = self.record.changes_around(self.generation);
        let is_present = scene.generation == self.generation && changes_made == past.len();
        scene.pattern().map(Arc::as_ref).filter(|_| is_present)
    }

    /// A playhead from which the generation that the story opens at can be replayed.
    pub fn playhead(&self, limits: Limits) -> Result<Playhead, UniverseError> {
        let (scene, applied) = self.opening_scene();
        Ok(Playhead {
            stepper: scene.build(limits)?.into(),
            applied,
        })
    }

    /// The world at the generation that the story opens at, however long replaying takes.
    pub fn present(&self, limits: Limits) -> Result<Universe, UniverseError> {
        let mut playhead = self.playhead(limits)?;
        playhead.reach(&self.record, self.generation)?;
        Ok(playhead.stepper.into_universe())
    }

    /// Makes a change at the generation that the story opens at. Its past and its future stay.
    pub fn add_change(&mut self, change: Change) {
        let (past, _) = self.record.changes_around(self.generation);
        let index = past.len();
        self.record.changes.insert(index, (self.generation, change));
    }
}
