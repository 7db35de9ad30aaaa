//! A world with its past, its name and its view.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use life::{Limits, Pattern, Rule, Topology, Universe, UniverseError};

use crate::{Change, Look, Playhead, Presentation, Record, Scene, Style, TableKind, View};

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
    /// How a preset asks to be shown. A `view` overrides the look and the camera given here.
    pub presentation: Presentation,
    /// Whether the world opens paused, as a link or a saved world does so that it is seen as it was.
    pub opens_paused: bool,
    /// Whether the rule is only a default, since neither the file nor the user named one.
    pub has_default_rule: bool,
    /// Whether the world is the user's own from the start, as one made from a typed rule is.
    pub is_user_work: bool,
    /// Whether the cells were made from a mesh or from letters, and so are as likely to be wanted as a mask.
    pub is_shape: bool,
    /// Notices for the user about how the world was read.
    pub notices: Vec<String>,
    pub ambiguity: Option<TableAmbiguity>,
}

/// The cells at the generation that a story opens at, stored so that its record need not be replayed.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Checkpoint {
    pub scene: Scene,
    /// How many of the record's changes have been applied to the cells.
    pub changes_made: usize,
}

impl Story {
    /// The title of random cells that have no name of their own.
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
            presentation: Presentation::default(),
            opens_paused: false,
            has_default_rule: false,
            is_user_work: false,
            is_shape: false,
            notices: Vec::new(),
            ambiguity: None,
        }
    }

    /// The scene to build when the story opens, and how many of the record's changes that scene already includes.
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

    /// The look to open with: the view's, or else the preset's, or else the usual one.
    pub fn look(&self) -> Look {
        self.view.map_or(self.presentation.look(), |view| view.look)
    }

    /// The story's own view, with `style` laid over its look.
    pub fn view_with(&self, style: Style) -> Option<View> {
        if style == Style::default() {
            return self.view;
        }
        Some(View {
            pose: self.view.and_then(|view| view.pose),
            look: style.over(self.look()),
        })
    }

    pub fn topology(&self) -> Topology {
        self.opening_scene().0.topology
    }

    /// The shape that the world is confined to.
    pub fn inside(&self) -> Option<&Arc<Pattern>> {
        self.record.scene.inside.as_ref()
    }

    /// The cells at the generation that the story opens at, if they are stored as a list and need no replay.
    pub fn listed_cells(&self) -> Option<&Pattern> {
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

    /// Records a change at the generation that the story opens at, keeping the earlier and later changes.
    pub fn add_change(&mut self, change: Change) {
        let (past, _) = self.record.changes_around(self.generation);
        let index = past.len();
        self.record.changes.insert(index, (self.generation, change));
    }
}

/// The author and comments that a file gives for its pattern.
#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Annotation {
    pub author: String,
    /// The comments, one for each line.
    pub comments: Vec<String>,
}

impl Annotation {
    pub const NONE: &Self = &Self {
        author: String::new(),
        comments: Vec::new(),
    };

    pub fn is_empty(&self) -> bool {
        self == Self::NONE
    }
}

/// A note that a table of numbers was read one way, and could also be read the other.
#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct TableAmbiguity {
    pub text: String,
    pub other: TableKind,
}
