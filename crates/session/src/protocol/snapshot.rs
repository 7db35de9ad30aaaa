//! What the panels and the renderer know of the world. Neither ever sees the stepping buffers.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use life::{ExactPopulation, Rule, SoupRecipe, Topology, Universe};
use scene::DatedChange;

use crate::Fate;
use crate::editor::{CircuitReading, Sample, Title};
use crate::picture::{NextStep, Picture};

#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Snapshot {
    pub title: Title,
    /// The id of the opened world, which stays the same whatever is done to the world.
    pub world_id: u64,
    /// A counter that changes whenever the cells change by anything but stepping and rewinding, even by a replayed edit.
    pub edition: u64,
    /// Whether the user has made anything of the world, rather than only looked at it.
    pub is_user_work: bool,
    pub rule: Rule,
    pub topology: Topology,
    /// Whether the world is confined to a shape.
    pub is_confined: bool,
    pub soup: SoupRecipe,
    /// The world's sides, or the sides that it last had if it is now infinite.
    pub sides: [u32; 3],
    pub generation: u64,
    /// The start of the timeline, which ends at `furthest_generation`.
    pub first_generation: u64,
    pub furthest_generation: u64,
    pub population: ExactPopulation,
    /// The populations shown before and after this generation.
    pub graph: Vec<Sample>,
    pub fate: Option<Fate>,
    pub circuit: Option<CircuitReading>,
    pub can_undo: bool,
    pub can_redo: bool,
    /// The picture, which is a new allocation only when the cells or the framing changed.
    pub picture: Arc<Picture>,
    /// A copy of the world, while the framing asks for one.
    pub cells: Option<Arc<Universe>>,
    /// The changes that have been applied to `cells`. The list is empty when `cells` is `None`.
    pub changes: Vec<DatedChange>,
    /// A preview of the next generation, while the framing asks for one.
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

/// Everything needed to make an image file of the world.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Capture {
    pub picture: Arc<Picture>,
    /// The world as the fragment of a link, if it fits in one.
    pub link: Option<String>,
    /// A notice of what an image with that link leaves out of the world.
    pub left_out: Option<String>,
    pub file_stem: String,
}
