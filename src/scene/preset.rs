//! The rules and patterns of `presets/`, compiled in.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use super::{Draft, PresetFile, Scene, SceneError, Story};

const FILES: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/presets.rs"));

const START_UP: &str = "445";

/// The shelf that a preset is on, in the order that they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all(serialize = "kebab-case"))]
pub enum Class {
    Crawling,
    Pulsing,
    Crystal,
    Filling,
    FlatRule,
    StillLife,
    Oscillator,
    Spaceship,
    Methuselah,
    Gun,
    LogicGate,
    SolidGlider,
}

impl Class {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Crawling => "Things that crawl",
            Self::Pulsing => "Blobs that pulse",
            Self::Crystal => "Crystals that grow",
            Self::Filling => "Things that fill the box",
            Self::FlatRule => "2D rules",
            Self::StillLife => "Still lifes",
            Self::Oscillator => "Oscillators",
            Self::Spaceship => "Spaceships",
            Self::Methuselah => "Methuselahs",
            Self::Gun => "Guns",
            Self::LogicGate => "Logic gates",
            Self::SolidGlider => "3D gliders",
        }
    }
}

#[derive(Debug)]
pub struct Preset {
    pub name: String,
    pub description: String,
    /// Who found or published it.
    pub credit: String,
    pub class: Class,
    pub scene: Scene,
}

impl Preset {
    /// By class and name, with the start-up preset first.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Preset>> = LazyLock::new(|| {
            let read = |(file, text): &(&str, &str)| {
                PresetFile::read_built_in(text)
                    .unwrap_or_else(|error| panic!("presets/{file} is broken: {error}"))
            };
            let mut all: Vec<_> = FILES.iter().map(read).collect();
            all.sort_by_cached_key(|preset| {
                (preset.name != START_UP, preset.class, preset.name.to_lowercase())
            });
            all
        });
        &ALL
    }

    pub fn start_up() -> &'static Self {
        &Self::all()[0]
    }

    /// The place in [`Self::all`] of the one with exactly this name.
    pub fn index_of(name: &str) -> Option<usize> {
        Self::all().iter().position(|preset| preset.name == name)
    }

    /// Ignores case, spaces and punctuation, so that names are easy to type in a shell.
    pub fn find(name: &str) -> Result<&'static Self, SceneError> {
        let simple = |name: &str| {
            name.to_lowercase().replace('&', "and").replace(|c: char| !c.is_alphanumeric(), "")
        };
        let wanted = simple(name);
        Self::all().iter().find(|preset| simple(&preset.name) == wanted).ok_or_else(|| {
            let is_similar = |name: String| {
                name.contains(&wanted) || strsim::osa_distance(&name, &wanted) <= wanted.len() / 4
            };
            let similar = Self::all()
                .iter()
                .filter(|preset| !wanted.is_empty() && is_similar(simple(&preset.name)));
            let names: Vec<_> =
                similar.take(4).map(|preset| format!("{:?}", preset.name)).collect();
            let hint = if names.is_empty() {
                "`lifecube presets` lists them".to_owned()
            } else {
                format!("try {}", names.join(" or "))
            };
            SceneError::Invalid(format!("there is no preset named {name:?}: {hint}"))
        })
    }

    pub fn draft(&self) -> Draft {
        Draft { title: self.name.clone(), has_firm_size: false, ..self.scene.clone().into() }
    }

    pub fn story(&self) -> Story {
        Story::new(&self.name, self.scene.clone())
    }
}
