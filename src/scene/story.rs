//! A world with its past, its name and its view.

use borsh::{BorshDeserialize, BorshSerialize};

use super::{Annotation, Record, Scene, Show, TableDoubt, View};

/// A world ready to open.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Story {
    pub title: String,
    pub annotation: Annotation,
    pub record: Record,
    /// The generation to open at. The record may go on past it.
    pub generation: u64,
    /// The world at that generation, where it is known and need not be replayed.
    pub checkpoint: Option<Scene>,
    pub view: Option<View>,
    /// A view overrules its look and its camera.
    pub show: Show,
    /// A link or a saved world is there to be seen as it was.
    pub opens_paused: bool,
    /// What the user should know about how it was read.
    pub notices: Vec<String>,
    pub doubt: Option<TableDoubt>,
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
            notices: Vec::new(),
            doubt: None,
        }
    }
}
