//! The fields of a preset's RON file.

use std::sync::Arc;

use life::{Cell, Dimensions, Edges, Pattern, Position, Rule, SoupRecipe, Topology};
use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::IgnoredAny;

use crate::world::letters;
use crate::{Class, NamedLook, Options, Presentation, Scene, SceneError, Start, Style};

#[derive(Deserialize)]
#[serde(rename = "Preset", deny_unknown_fields)]
pub struct PresetFile {
    /// The version is ignored here, because the reader of a user's file has already checked it.
    #[serde(rename = "version")]
    _version: IgnoredAny,
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub credit: String,
    /// Comments as a pattern file has them, which is how a circuit lists its ports.
    #[serde(default)]
    pub comments: Vec<String>,
    pub class: Class,
    dimensions: Dimensions,
    pub rule: String,
    #[serde(default)]
    size: [u32; 3],
    edges: Edges,
    start: StartFile,
    inside: Option<TextFile>,
    look: Option<NamedLook>,
    #[serde(default)]
    style: Style,
    camera: Option<[i16; 2]>,
    speed: Option<u32>,
    #[serde(default)]
    opens_at: u64,
    #[serde(default)]
    backs_away: bool,
    end: Option<u64>,
    #[serde(default)]
    ends_at_walls: bool,
    #[serde(default)]
    seeds: Vec<u32>,
    #[serde(default)]
    pub best: u64,
    pub rank: Option<u16>,
}

#[derive(Deserialize)]
enum StartFile {
    Soup(SoupRecipe),
    Cells(Vec<Position>),
    /// Cells as `(x, y, z, state)`, for a pattern with fading cells.
    States(Vec<(i64, i64, i64, u8)>),
    Text(TextFile),
}

/// Solid letters, with their width in cells.
#[derive(Deserialize)]
#[serde(rename = "Text", deny_unknown_fields)]
struct TextFile {
    words: String,
    voxels: u32,
}

impl TextFile {
    fn pattern(&self, dimensions: Dimensions) -> Result<Arc<Pattern>, SceneError> {
        let options = Options {
            voxels: Some(self.voxels),
            ..Options::default()
        };
        letters(&self.words, dimensions, &options).map(Arc::new)
    }
}

impl PresetFile {
    pub(crate) fn read_built_in(text: &str) -> ron::error::SpannedResult<Self> {
        let extensions = Extensions::UNWRAP_VARIANT_NEWTYPES | Extensions::IMPLICIT_SOME;
        ron::Options::default()
            .with_default_extension(extensions)
            .from_str(text)
    }

    pub fn presentation(&self) -> Presentation {
        Presentation {
            style: self
                .style
                .or(self.look.map(NamedLook::style).unwrap_or_default()),
            camera: self.camera,
            speed: self.speed,
            opens_at: self.opens_at,
            backs_away: self.backs_away,
            end: self.end.filter(|&end| end > 0),
            ends_at_walls: self.ends_at_walls,
            seeds: std::array::from_fn(|index| self.seeds.get(index).copied()),
        }
    }

    pub fn scene(&self) -> Result<Scene, SceneError> {
        let in_state = |&(x, y, z, state): &_| Cell {
            position: [x, y, z],
            state,
        };
        let start = match &self.start {
            StartFile::Soup(soup) => Start::Soup(*soup),
            StartFile::Cells(cells) => {
                let cells = cells.iter().copied().map(Cell::alive);
                Start::Pattern(Arc::new(Pattern::from_cells(cells)?))
            }
            StartFile::Text(text) => Start::Pattern(text.pattern(self.dimensions)?),
            StartFile::States(cells) => {
                Start::Pattern(Arc::new(Pattern::from_cells(cells.iter().map(in_state))?))
            }
        };
        let rule = Rule::parse_stored(&self.rule, self.dimensions)?;
        let topology = Topology::new(self.dimensions, self.size, self.edges);
        if topology.edges() != self.edges {
            return Err(SceneError::EdgesWithoutSize(self.edges));
        }
        Ok(Scene {
            rule,
            topology,
            start,
            generation: 0,
            inside: self
                .inside
                .as_ref()
                .map(|text| text.pattern(self.dimensions))
                .transpose()?,
        })
    }
}
