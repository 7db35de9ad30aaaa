//! A preset as its file spells it.

use std::sync::Arc;

use ron::extensions::Extensions;
use serde::Deserialize;
use serde::de::IgnoredAny;

use super::{Class, Preset, Scene, SceneError, Start};
use crate::life::{Cell, Dimensions, Edges, Pattern, Position, Rule, Soup, Topology};

#[derive(Deserialize)]
#[serde(rename = "Preset", deny_unknown_fields)]
pub struct PresetFile {
    /// The reader of a user's file checks it first.
    #[serde(rename = "version")]
    _version: IgnoredAny,
    name: String,
    #[serde(default)]
    description: String,
    #[serde(default)]
    credit: String,
    class: Class,
    dimensions: Dimensions,
    rule: String,
    #[serde(default)]
    size: [u32; 3],
    edges: Edges,
    start: StartFile,
}

#[derive(Deserialize)]
enum StartFile {
    Soup(Soup),
    Cells(Vec<Position>),
    /// `(x, y, z, state)`, for a pattern with fading cells.
    States(Vec<(i64, i64, i64, u8)>),
}

impl PresetFile {
    pub(super) fn read_built_in(text: &str) -> anyhow::Result<Preset> {
        let options =
            ron::Options::default().with_default_extension(Extensions::UNWRAP_VARIANT_NEWTYPES);
        Ok(options.from_str::<Self>(text)?.try_into()?)
    }
}

impl TryFrom<PresetFile> for Preset {
    type Error = SceneError;

    fn try_from(file: PresetFile) -> Result<Self, SceneError> {
        let PresetFile { name, description, credit, class, dimensions, .. } = file;
        let in_state = |(x, y, z, state)| Cell { position: [x, y, z], state };
        let start = match file.start {
            StartFile::Soup(soup) => Start::Soup(soup),
            StartFile::Cells(cells) => {
                Start::Pattern(Arc::new(Pattern::from_cells(cells.into_iter().map(Cell::alive))?))
            }
            StartFile::States(cells) => {
                Start::Pattern(Arc::new(Pattern::from_cells(cells.into_iter().map(in_state))?))
            }
        };
        let rule = Rule::parse(&file.rule, dimensions)?;
        let topology = Topology::new(dimensions, file.size, file.edges);
        if topology.edges() != file.edges {
            return Err(SceneError::Invalid(format!(
                "{} edges need a size, as in size: (60, 60, 60)",
                file.edges
            )));
        }
        let scene = Scene { rule, topology, start, generation: 0 };
        Ok(Self { name, description, credit, class, scene })
    }
}
