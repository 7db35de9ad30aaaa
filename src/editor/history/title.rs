//! What a world is called.

use crate::scene::Preset;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Title {
    /// Its place in [`Preset::all`].
    Preset(usize),
    Other(String),
}

impl Title {
    /// Files and links keep only the name, so a world that opens under a preset's name is that preset.
    pub(super) fn of_opened(name: String) -> Self {
        Preset::index_of(&name).map_or(Self::Other(name), Self::Preset)
    }

    pub fn text(&self) -> &str {
        match self {
            Self::Preset(index) => &Preset::all()[*index].name,
            Self::Other(text) => text,
        }
    }

    pub fn preset_index(&self) -> Option<usize> {
        match self {
            Self::Preset(index) => Some(*index),
            Self::Other(_) => None,
        }
    }

    pub fn preset(&self) -> Option<&'static Preset> {
        self.preset_index().map(|index| &Preset::all()[index])
    }
}
