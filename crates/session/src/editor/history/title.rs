//! A world's name, with the annotation and presentation that its file or preset gave it.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use scene::{Annotation, Presentation, Preset};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Title {
    name: Name,
    annotation: Arc<Annotation>,
    presentation: Presentation,
}

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
enum Name {
    /// The preset's index in [`Preset::all`].
    Preset(usize),
    Other(String),
}

impl Title {
    pub fn plain(name: &str) -> Self {
        Self {
            name: Name::Other(name.to_owned()),
            annotation: Arc::default(),
            presentation: Presentation::default(),
        }
    }

    /// The title of a world that has just been opened. Files and links keep only the name, so a world with a preset's
    /// name counts as that preset.
    pub(super) fn opened(name: String, annotation: Annotation, presentation: Presentation) -> Self {
        Self {
            name: Preset::index_of(&name).map_or(Name::Other(name), Name::Preset),
            annotation: Arc::new(annotation),
            presentation,
        }
    }

    pub fn text(&self) -> &str {
        match &self.name {
            Name::Preset(index) => &Preset::all()[*index].name,
            Name::Other(text) => text,
        }
    }

    pub fn annotation(&self) -> &Annotation {
        &self.annotation
    }

    pub fn presentation(&self) -> Presentation {
        self.presentation
    }

    pub fn preset_index(&self) -> Option<usize> {
        match self.name {
            Name::Preset(index) => Some(index),
            Name::Other(_) => None,
        }
    }

    pub fn preset(&self) -> Option<&'static Preset> {
        self.preset_index().map(|index| &Preset::all()[index])
    }
}
