//! What the panels and the renderer know of the world. They never see the stepping buffers.

use std::sync::Arc;

use super::fate::{Fate, FateWatcher};
use super::picture::{Framing, Picture, PictureMaker};
use super::{Editor, Sample, Timeline};
use crate::formats::link;
use crate::life::{Population, Rule, Soup, Topology, Universe, UniverseError};
use crate::scene::{DatedChange, View};

#[derive(Clone)]
pub struct Snapshot {
    pub title: String,
    pub rule: Rule,
    pub topology: Topology,
    pub soup: Soup,
    /// The sides that it has, or last had.
    pub sides: [u32; 3],
    pub generation: u64,
    /// The ends of the timeline.
    pub first_generation: u64,
    pub furthest_generation: u64,
    pub population: Population,
    /// The populations shown before and after this generation.
    pub graph: Vec<Sample>,
    pub fate: Option<Fate>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// A new one only when the cells or the framing changed.
    pub picture: Arc<Picture>,
    /// A copy of the world, while the framing asks for one.
    pub cells: Option<Arc<Universe>>,
    /// What has been done to those cells. It is empty without them.
    pub changes: Vec<DatedChange>,
}

impl Snapshot {
    pub fn file_stem(&self) -> String {
        file_stem(&self.title, self.generation)
    }
}

/// A name for a file of a world, such as `lifecube-coral-120`.
pub fn file_stem(title: &str, ending: impl ToString) -> String {
    let words = title
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty() && *word != "lifecube");
    let parts = ["lifecube".to_owned()]
        .into_iter()
        .chain(words.take(4).map(str::to_lowercase))
        .chain([ending.to_string()]);
    parts.collect::<Vec<_>>().join("-")
}

/// The world made ready for an image file.
pub struct Capture {
    pub picture: Arc<Picture>,
    /// A fragment, if the world fits in one.
    pub link: Option<String>,
    pub file_stem: String,
}

/// Takes snapshots, and remembers what one saves the next.
pub(super) struct Photographer {
    pictures: PictureMaker,
    fate: FateWatcher,
    changes_seen: usize,
}

impl Photographer {
    pub fn new(editor: &Editor) -> Self {
        Self {
            pictures: PictureMaker::new(editor.budget.world),
            fate: FateWatcher::default(),
            changes_seen: 0,
        }
    }

    pub fn capture(
        &mut self,
        timeline: &Timeline,
        framing: &Framing,
        view: View,
    ) -> Result<Capture, UniverseError> {
        Ok(Capture {
            picture: Arc::new(self.pictures.make(timeline, framing)?),
            link: link::write(&timeline.export(Some(view))).ok(),
            file_stem: file_stem(timeline.title(), timeline.universe().generation()),
        })
    }

    /// The timeline must be settled.
    pub fn snapshot(
        &mut self,
        editor: &mut Editor,
        framing: &Framing,
    ) -> Result<Snapshot, UniverseError> {
        let (population, graph) = editor.timeline.sample();
        let graph = graph.to_vec();
        let (timeline, universe) = (&editor.timeline, editor.timeline.universe());
        if std::mem::replace(&mut self.changes_seen, timeline.changes_applied())
            != timeline.changes_applied()
        {
            self.fate = FateWatcher::default();
        }
        let picture = self.pictures.make(timeline, framing)?;
        let (changes, later) = timeline.record().changes.split_at(timeline.changes_applied());
        Ok(Snapshot {
            title: timeline.title().to_owned(),
            rule: *universe.rule(),
            topology: universe.topology(),
            soup: editor.soup(),
            sides: editor.remembered.sides,
            generation: universe.generation(),
            first_generation: timeline.record().scene.generation,
            furthest_generation: timeline.furthest(),
            population,
            graph,
            fate: self.fate.watch(universe, population.total()).filter(|_| later.is_empty()),
            can_undo: editor.can_undo(),
            can_redo: editor.can_redo(),
            picture: Arc::new(picture),
            cells: framing.needs_cells.then(|| Arc::new(universe.clone())),
            changes: if framing.needs_cells { changes.to_vec() } else { Vec::new() },
        })
    }

    pub fn forget_fate(&mut self) {
        self.fate = FateWatcher::default();
    }
}
