//! How a world starts and what has happened to it. Presets, flags, files and links all become a [`Story`].

mod colours;
mod draft;
mod grid_suffix;
mod options;
mod preset;
mod preset_file;
#[cfg(test)]
mod tests;
mod view;

use std::sync::Arc;

pub use colours::{Background, Palette, linear, srgb};
pub use draft::{Draft, Placement, default_side};
pub use grid_suffix::{parse_rule, spell_rule};
pub use options::{Options, Size};
pub use preset::{Class, Preset};
pub use preset_file::PresetFile;
pub use view::{Colouring, Cut, Look, Pose, View};

use crate::life::{
    Cell, Limits, Pattern, PatternError, Rule, RuleError, Soup, Topology, Universe, UniverseError,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Start {
    Soup(Soup),
    Pattern(Arc<Pattern>),
}

/// All that it takes to make a world.
#[derive(Clone, Debug, PartialEq)]
pub struct Scene {
    pub rule: Rule,
    pub topology: Topology,
    pub start: Start,
    pub generation: u64,
}

impl Scene {
    /// A scene that resumes `universe` where it is now.
    pub fn capture(universe: &Universe) -> Result<Self, PatternError> {
        Ok(Self {
            rule: *universe.rule(),
            topology: universe.topology(),
            start: Start::Pattern(Arc::new(universe.pattern()?)),
            generation: universe.generation(),
        })
    }

    pub fn build(&self, limits: Limits) -> Result<Universe, UniverseError> {
        let mut universe = Universe::new(self.rule, self.topology, limits)?;
        match &self.start {
            Start::Soup(soup) => universe.sow(*soup)?,
            Start::Pattern(pattern) => universe.insert(pattern)?,
        }
        universe.set_generation(self.generation);
        Ok(universe)
    }

    pub fn pattern(&self) -> Option<&Arc<Pattern>> {
        match &self.start {
            Start::Soup(_) => None,
            Start::Pattern(pattern) => Some(pattern),
        }
    }

    pub fn soup(&self) -> Option<Soup> {
        match self.start {
            Start::Soup(soup) => Some(soup),
            Start::Pattern(_) => None,
        }
    }
}

/// Something done to a running world.
#[derive(Clone, Debug, PartialEq)]
pub enum Change {
    Rule(Rule),
    Edit(Arc<Edit>),
}

/// A change, after the generation that it was made at.
pub type DatedChange = (u64, Change);

/// Empties the places of one pattern's cells, then adds another's.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Edit {
    pub erased: Pattern,
    pub added: Pattern,
}

impl Edit {
    pub fn changes(&self, universe: &Universe) -> bool {
        let adds = self.added.cells().any(|cell| universe.state(cell.position) != cell.state);
        let is_emptied =
            |cell: Cell| universe.state(cell.position) != 0 && self.added.state(cell.position) == 0;
        adds || self.erased.cells().any(is_emptied)
    }
}

/// How a world came to be. Replaying it gives the same cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Record {
    pub scene: Scene,
    /// In order.
    pub changes: Vec<DatedChange>,
}

impl Record {
    pub fn is_drawn_on(&self) -> bool {
        self.edit_count() > 0
    }

    pub fn edit_count(&self) -> usize {
        self.changes.iter().filter(|(_, change)| matches!(change, Change::Edit(_))).count()
    }

    /// The changes that `generation` shows, and those that lie ahead of it.
    pub fn changes_around(&self, generation: u64) -> (&[DatedChange], &[DatedChange]) {
        self.changes.split_at(self.changes.partition_point(|&(at, _)| at <= generation))
    }
}

/// A world ready to open.
#[derive(Clone, Debug, PartialEq)]
pub struct Story {
    pub title: String,
    pub record: Record,
    /// The generation to open at. The record may go on past it.
    pub generation: u64,
    /// The world at that generation, where it is known and need not be replayed.
    pub checkpoint: Option<Scene>,
    pub view: Option<View>,
    /// A link or a saved world is there to be seen as it was.
    pub opens_paused: bool,
    /// What the user should know about how it was read.
    pub notices: Vec<String>,
}

impl Story {
    /// For random cells that have no name of their own.
    pub const SOUP_TITLE: &str = "Soup";

    pub fn new(title: impl Into<String>, scene: Scene) -> Self {
        Self {
            title: title.into(),
            generation: scene.generation,
            record: Record { scene, changes: Vec::new() },
            checkpoint: None,
            view: None,
            opens_paused: false,
            notices: Vec::new(),
        }
    }
}

/// Why flags, a preset or a file do not describe a world.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SceneError {
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Pattern(#[from] PatternError),
    #[error("{0}")]
    Invalid(String),
}
