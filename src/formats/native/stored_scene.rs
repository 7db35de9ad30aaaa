//! Scenes and changes as plain data, which saved worlds and links both store.
//!
//! These shapes are a promise to users: a change to them needs a new version of both formats.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::formats::FormatError;
use crate::formats::patterns::runs;
use crate::formats::patterns::stated_rule::StatedRule;
use crate::formats::text::lines;
use crate::life::{Dimensions, Edges, Pattern, Position, Rule, SoupRecipe, Topology, Universe};
use crate::scene::{Change, DatedChange, Edit, Record, Scene, SceneError, Start};

/// What all of a record's edits may cover together, since a few characters can stand for many cells.
const MAX_EDIT_ROWS: u64 = 10_000_000;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Scene")]
pub struct StoredScene {
    pub dimensions: Dimensions,
    pub rule: String,
    /// 0 for an infinite side.
    pub size: [u32; 3],
    pub edges: Edges,
    pub generation: u64,
    pub start: StoredStart,
}

#[derive(Serialize, Deserialize)]
pub enum StoredStart {
    Soup(SoupRecipe),
    Cells(StoredCells),
}

#[derive(Serialize, Deserialize)]
pub struct StoredCells {
    pub corner: Position,
    /// The body of an RLE3 file.
    pub runs: String,
}

#[derive(Serialize, Deserialize)]
pub enum StoredChange {
    Rule(String),
    Edit {
        erased: StoredCells,
        added: StoredCells,
    },
}

impl StoredCells {
    fn new(pattern: &Pattern) -> Result<Self, FormatError> {
        let corner = pattern.bounds().map_or([0; 3], |bounds| bounds.min);
        let states = u16::from(pattern.highest_state().max(1)) + 1;
        let mut runs = Vec::new();
        runs::Writer::unbroken(&mut runs, corner, states).write_pattern(pattern)?;
        Ok(Self {
            corner,
            runs: String::from_utf8_lossy(&runs).into_owned(),
        })
    }

    fn into_pattern(self) -> Result<Pattern, FormatError> {
        match runs::Reader::new(&StatedRule::any_state(), Dimensions::Three, self.corner)
            .read(lines(&self.runs))
        {
            Ok(body) if body.rest.is_some() => Ok(body.pattern),
            Ok(_) => Err(FormatError::Whole("its cells are cut off".to_owned())),
            Err(FormatError::AtLine { problem, .. }) => {
                Err(FormatError::Whole(format!("in its cells, {problem}")))
            }
            Err(error) => Err(error),
        }
    }
}

impl StoredScene {
    pub fn new(scene: &Scene) -> Result<Self, FormatError> {
        let start = match &scene.start {
            Start::Soup(soup) => StoredStart::Soup(*soup),
            Start::Pattern(pattern) => StoredStart::Cells(StoredCells::new(pattern)?),
        };
        Ok(Self::of_start(
            start,
            scene.rule,
            scene.topology,
            scene.generation,
        ))
    }

    /// With its runs left empty, for a writer that streams them.
    pub fn without_runs(universe: &Universe) -> Self {
        let start = StoredStart::Cells(StoredCells {
            corner: universe.bounds().map_or([0; 3], |bounds| bounds.min),
            runs: String::new(),
        });
        Self::of_start(
            start,
            *universe.rule(),
            universe.topology(),
            universe.generation(),
        )
    }

    fn of_start(start: StoredStart, rule: Rule, topology: Topology, generation: u64) -> Self {
        Self {
            dimensions: rule.dimensions(),
            rule: rule.to_string(),
            size: topology.sides(),
            edges: topology.edges(),
            generation,
            start,
        }
    }

    pub fn into_scene(self) -> Result<Scene, FormatError> {
        let rule = Rule::parse(&self.rule, self.dimensions).map_err(SceneError::from)?;
        let start = match self.start {
            StoredStart::Soup(soup) => Start::Soup(soup),
            StoredStart::Cells(cells) => Start::Pattern(Arc::new(cells.into_pattern()?)),
        };
        Ok(Scene {
            rule,
            topology: Topology::new(self.dimensions, self.size, self.edges),
            start,
            generation: self.generation,
        })
    }
}

pub fn store_changes(changes: &[DatedChange]) -> Result<Vec<(u64, StoredChange)>, FormatError> {
    let store = |(generation, change): &DatedChange| {
        let stored = match change {
            Change::Rule(rule) => StoredChange::Rule(rule.to_string()),
            Change::Edit(edit) => StoredChange::Edit {
                erased: StoredCells::new(&edit.erased)?,
                added: StoredCells::new(&edit.added)?,
            },
        };
        Ok((*generation, stored))
    };
    changes.iter().map(store).collect()
}

/// The record of a world that shows generation `now`, with the changes that lie ahead of it.
pub fn restore_record(
    scene: Scene,
    changes: Vec<(u64, StoredChange)>,
    now: u64,
    later: Vec<(u64, StoredChange)>,
) -> Result<Record, FormatError> {
    let date = |&(generation, _): &(u64, StoredChange)| generation;
    let past = std::iter::once(scene.generation).chain(changes.iter().map(date));
    let is_in_order = past.chain([now]).chain(later.iter().map(date)).is_sorted();
    if !is_in_order || later.first().map(date) == Some(now) {
        return Err(FormatError::Whole(
            "its generations are out of order".to_owned(),
        ));
    }
    let mut room = MAX_EDIT_ROWS;
    let mut restore_cells = |cells: StoredCells| {
        let pattern = cells.into_pattern()?;
        room = room.checked_sub(pattern.row_count()).ok_or_else(|| {
            FormatError::Whole(format!(
                "its edits are too large: the limit is {MAX_EDIT_ROWS} rows of up to 64 cells"
            ))
        })?;
        Ok::<_, FormatError>(pattern)
    };
    let restore = |(generation, change)| {
        let change = match change {
            StoredChange::Rule(text) => {
                Change::Rule(Rule::parse(&text, scene.rule.dimensions()).map_err(SceneError::from)?)
            }
            StoredChange::Edit { erased, added } => Change::Edit(Arc::new(Edit {
                erased: restore_cells(erased)?,
                added: restore_cells(added)?,
            })),
        };
        Ok((generation, change))
    };
    let changes = changes
        .into_iter()
        .chain(later)
        .map(restore)
        .collect::<Result<_, FormatError>>()?;
    Ok(Record { scene, changes })
}
