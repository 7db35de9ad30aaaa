//! The rules and patterns of `presets/`, compiled in.

mod file;
mod presentation;

use std::error::Error;
use std::sync::LazyLock;

pub use file::PresetFile;
use life::PRESET_FILES;
pub use presentation::Presentation;
use serde::{Deserialize, Serialize};

use crate::{Annotation, Scene, SceneError, Story};

/// A built-in rule or pattern.
#[derive(Debug)]
pub struct Preset {
    pub name: String,
    pub description: String,
    /// Who found or published the rule or pattern.
    pub credit: String,
    pub comments: Vec<String>,
    pub class: Class,
    pub scene: Scene,
    pub presentation: Presentation,
    /// The generation that the preset's thumbnail shows.
    pub best: u64,
    /// Presets with a rank are listed first, from the lowest rank.
    pub rank: Option<u16>,
}

impl TryFrom<PresetFile> for Preset {
    type Error = SceneError;

    fn try_from(file: PresetFile) -> Result<Self, SceneError> {
        let scene = file.scene()?;
        Ok(Self {
            presentation: file.presentation(),
            name: file.name,
            description: file.description,
            credit: file.credit,
            comments: file.comments,
            class: file.class,
            scene,
            best: file.best,
            rank: file.rank,
        })
    }
}

impl Preset {
    /// Every preset: the ranked ones, then the rest by class and name. The first is the start-up preset.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Preset>> = LazyLock::new(|| {
            let read = |(file, text): &(&str, &str)| {
                let broken =
                    |error: &dyn Error| -> ! { panic!("presets/{file} is broken: {error}") };
                let fields = PresetFile::read_built_in(text).unwrap_or_else(|error| broken(&error));
                Preset::try_from(fields).unwrap_or_else(|error| broken(&error))
            };
            let mut all: Vec<_> = PRESET_FILES.iter().map(read).collect();
            all.sort_by_cached_key(|preset| {
                (
                    preset.rank.unwrap_or(u16::MAX),
                    preset.class,
                    preset.name.to_lowercase(),
                )
            });
            all
        });
        &ALL
    }

    pub fn start_up() -> &'static Self {
        &Self::all()[0]
    }

    /// The preset that grows from a 3D shape, or inside one, when nothing else says what should.
    pub fn for_shapes() -> Result<&'static Self, SceneError> {
        Self::find("Coral")
    }

    /// The index in [`Self::all`] of the preset with exactly this name.
    pub fn index_of(name: &str) -> Option<usize> {
        Self::all().iter().position(|preset| preset.name == name)
    }

    /// Finds a preset by name, ignoring case, spaces and punctuation, so that names are easy to type in a shell.
    pub fn find(name: &str) -> Result<&'static Self, SceneError> {
        let simple = |name: &str| {
            name.to_lowercase()
                .replace('&', "and")
                .replace(|c: char| !c.is_alphanumeric(), "")
        };
        let wanted = simple(name);
        Self::all()
            .iter()
            .find(|preset| simple(&preset.name) == wanted)
            .ok_or_else(|| {
                let is_similar = |name: String| {
                    name.contains(&wanted)
                        || strsim::osa_distance(&name, &wanted) <= wanted.len() / 4
                };
                let similar = Self::all()
                    .iter()
                    .filter(|preset| !wanted.is_empty() && is_similar(simple(&preset.name)));
                SceneError::NoSuchPreset {
                    name: name.to_owned(),
                    similar: similar.take(4).map(|preset| preset.name.as_str()).collect(),
                }
            })
    }

    /// The preset's comments. Its description and credit are left out, since its name leads to those.
    pub(crate) fn annotation(&self) -> Annotation {
        Annotation {
            author: String::new(),
            comments: self.comments.clone(),
        }
    }

    pub fn story(&self) -> Story {
        Story {
            annotation: self.annotation(),
            presentation: self.presentation,
            generation: self.presentation.opens_at,
            ..Story::new(&self.name, self.scene.clone())
        }
    }
}

/// The group that a preset is listed in. Groups are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all(serialize = "kebab-case"))]
pub enum Class {
    Crawling,
    Pulsing,
    Crystal,
    Filling,
    Smooth,
    Lettering,
    Circuit,
    Wave,
    FlatRule,
    StillLife,
    Oscillator,
    Spaceship,
    Methuselah,
    Gun,
    LogicGate,
    Machine,
    SolidGlider,
}

impl Class {
    pub fn heading(self) -> &'static str {
        match self {
            Self::Crawling => "Things that crawl",
            Self::Pulsing => "Blobs that pulse",
            Self::Crystal => "Crystals that grow",
            Self::Filling => "Things that fill the box",
            Self::Smooth => "Smooth bodies",
            Self::Lettering => "Living letters",
            Self::Circuit => "Computers made of spaceships",
            Self::Wave => "Waves that curl",
            Self::FlatRule => "2D rules",
            Self::StillLife => "Still lifes",
            Self::Oscillator => "Oscillators",
            Self::Spaceship => "Spaceships",
            Self::Methuselah => "Methuselahs",
            Self::Gun => "Guns",
            Self::LogicGate => "Logic gates",
            Self::Machine => "Wires and ants",
            Self::SolidGlider => "3D gliders",
        }
    }
}
