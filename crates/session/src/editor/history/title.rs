//! A world's name, with the annotation and presentation that its file or preset gave it.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use scene::{Annotation, Ports, Presentation, Preset};

#[derive(Clone, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Title {
    name: String,
    /// Whether the world counts as the preset of that name, if there is one.
    may_be_preset: bool,
    annotation: Arc<Annotation>,
    /// The ports that the annotation lists.
    ports: Option<Arc<Ports>>,
    presentation: Presentation,
}

impl Title {
    pub fn plain(name: &str) -> Self {
        Self {
            name: name.to_owned(),
            may_be_preset: false,
            annotation: Arc::default(),
            ports: None,
            presentation: Presentation::default(),
        }
    }

    /// The title of a world that has just been opened. Files and links keep only the name, so a world with a preset's
    /// name counts as that preset.
    pub(super) fn opened(name: String, annotation: Annotation, presentation: Presentation) -> Self {
        Self {
            name,
            may_be_preset: true,
            ports: Ports::from_comments(&annotation.comments).map(Arc::new),
            annotation: Arc::new(annotation),
            presentation,
        }
    }

    pub fn text(&self) -> &str {
        &self.name
    }

    pub fn annotation(&self) -> &Annotation {
        &self.annotation
    }

    pub fn ports(&self) -> Option<&Arc<Ports>> {
        self.ports.as_ref()
    }

    pub fn presentation(&self) -> Presentation {
        self.presentation
    }

    pub fn preset_index(&self) -> Option<usize> {
        self.may_be_preset.then(|| Preset::index_of(&self.name))?
    }

    pub fn preset(&self) -> Option<&'static Preset> {
        self.preset_index().map(|index| &Preset::all()[index])
    }
}
