//! What the panels and the renderer know of the world. They never see the stepping buffers.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};

use super::Fate;
use crate::editor::{Sample, Title};
use crate::life::{ExactPopulation, Rule, SoupRecipe, Topology, Universe};
use crate::picture::{NextStep, Picture};
use crate::scene::DatedChange;

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Snapshot {
    pub title: Title,
    /// Tells one opened world from another, whatever is done to each.
    pub opening: u64,
    /// Differs whenever the cells have changed by anything but stepping and rewinding, as by an edit that is replayed.
    pub edition: u64,
    /// Whether the user has made anything of the world, rather than only looked at it.
    pub is_work: bool,
    pub rule: Rule,
    pub topology: Topology,
    pub soup: SoupRecipe,
    /// The sides that it has, or last had.
    pub sides: [u32; 3],
    pub generation: u64,
    /// The ends of the timeline.
    pub first_generation: u64,
    pub furthest_generation: u64,
    pub population: ExactPopulation,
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
    /// While the framing asks for it.
    pub next_step: Option<Arc<NextStep>>,
}

impl Snapshot {
    pub fn file_stem(&self) -> String {
        file_stem(self.title.text(), self.generation)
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
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Capture {
    pub picture: Arc<Picture>,
    /// A fragment, if the world fits in one.
    pub link: Option<String>,
    /// What a picture with that link leaves out of the world.
    pub left_out: Option<String>,
    pub file_stem: String,
}
