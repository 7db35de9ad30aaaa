//! The rules and patterns of `presets/`, compiled in.

pub mod class;
pub mod file;
pub mod presentation;

use std::sync::LazyLock;

use life::PRESET_FILES;

use crate::{Class, Presentation, PresetFile, Scene, SceneError, Story};

#[derive(Debug)]
pub struct Preset {
    pub name: String,
    pub description: String,
    /// Who found or published the rule or pattern.
    pub credit: String,
    pub class: Class,
    pub scene: Scene,
    pub show: Presentation,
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
            show: file.show(),
            name: file.name,
            description: file.description,
            credit: file.credit,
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
                Preset::built_in(text)
                    .unwrap_or_else(|error| panic!("presets/{file} is broken: {error}"))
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

    fn built_in(text: &str) -> anyhow::Result<Self> {
        Ok(PresetFile::read_built_in(text)?.try_into()?)
    }

    pub fn start_up() -> &'static Self {
        &Self::all()[0]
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
                let names: Vec<_> = similar
                    .take(4)
                    .map(|preset| format!("{:?}", preset.name))
                    .collect();
                let hint = if names.is_empty() {
                    "`lifecube presets` lists them".to_owned()
                } else {
                    format!("try {}", names.join(" or "))
                };
                SceneError::Invalid(format!("there is no preset named {name:?}: {hint}"))
            })
    }

    pub fn story(&self) -> Story {
        Story {
            show: self.show,
            generation: self.show.opens_at,
            ..Story::new(&self.name, self.scene.clone())
        }
    }
}
