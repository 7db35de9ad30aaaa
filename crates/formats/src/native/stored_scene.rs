//! Scenes and changes as plain data, which saved worlds and links both store.
//!
//! Users' files depend on these types, so a change to any of them needs a new version of both formats.

use std::sync::Arc;

use life::{
    BitPlanes, Cells, Dimensions, Edges, Limits, Pattern, Rule, SoupRecipe, Table, Topology, Tree,
};
use scene::{Change, DatedChange, Edit, Record, Scene, SceneError, Start, format_grid, parse_grid};
use serde::{Deserialize, Serialize};

use super::stored_cells::{StoredCells, StoredForm, StoredTree, expand_if_listable};
use super::version::{VERSION_1, VERSION_2, VERSION_3};
use crate::FormatError;

/// The most rows of cells that a record's edits may cover together, since a few characters can stand for many cells.
pub const MAX_EDIT_ROWS: u64 = 10_000_000;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Scene")]
pub struct StoredScene {
    pub dimensions: Dimensions,
    /// The rule's spelling. From version 2, the field may instead hold the whole text of a rule table.
    pub rule: String,
    /// The world's sides in cells, with 0 for an infinite side.
    pub size: [u32; 3],
    pub edges: Edges,
    /// Golly's suffix for twisted edges, which overrides `size` and `edges`. The field needs version 2.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub grid: String,
    pub generation: u64,
    pub start: StoredStart,
    /// The shape that the world is confined to, as plain or packed cells. The field needs version 3. A saved world has
    /// it only in its origin.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub inside: Option<StoredStart>,
}

#[derive(Serialize, Deserialize)]
pub enum StoredStart {
    Soup(SoupRecipe),
    Cells(StoredCells),
    /// A macrocell tree, which needs version 2.
    Tree(StoredTree),
    /// Packed runs, which need version 3.
    Packed(StoredCells),
    /// No cells are stored, and the origin and the changes are replayed to get them. The variant needs version 3, and
    /// is valid only for a saved world's `now`.
    Replayed,
}

#[derive(Serialize, Deserialize)]
pub enum StoredChange {
    Rule(String),
    Edit {
        erased: StoredCells,
        added: StoredCells,
    },
}

impl StoredStart {
    pub fn of_tree(tree: &Arc<Tree>, rule: &Rule) -> Result<Self, FormatError> {
        Ok(Self::Tree(StoredTree::new(
            &*tree.in_states(rule.states())?,
        )?))
    }

    /// Returns a start with empty runs, for a writer that streams the runs into the text afterwards.
    pub fn without_runs(cells: &BitPlanes) -> Self {
        let empty = StoredCells {
            corner: cells.bounds().map_or([0; 3], |bounds| bounds.min),
            runs: String::new(),
        };
        if StoredForm::is_large(cells.population().total()) {
            Self::Packed(empty)
        } else {
            Self::Cells(empty)
        }
    }

    fn of_pattern(pattern: &Pattern) -> Result<Self, FormatError> {
        Ok(if StoredForm::is_large(pattern.population().total()) {
            Self::Packed(StoredCells::packed(pattern)?)
        } else {
            Self::Cells(StoredCells::plain(pattern)?)
        })
    }
}

impl StoredScene {
    /// Stores a scene unpacked, for a link, which does its own packing. A tree stays a tree only if it has more than
    /// `max_cells` or cannot be listed.
    pub fn plain(scene: &Scene, limits: Limits, max_cells: u64) -> Result<Self, FormatError> {
        let start = match &scene.start {
            Start::Soup(soup) => StoredStart::Soup(*soup),
            Start::Pattern(pattern) => StoredStart::Cells(StoredCells::plain(pattern)?),
            Start::Tree(tree) => match expand_if_listable(tree, limits, max_cells) {
                Some(planes) => StoredStart::Cells(StoredCells::plain(&planes.pattern()?)?),
                None => StoredStart::of_tree(tree, &scene.rule)?,
            },
        };
        let plain = |shape| StoredCells::plain(shape).map(StoredStart::Cells);
        Self::of_scene(start, scene, plain)
    }

    /// Stores a scene in its shortest form, for a saved world.
    pub fn compact(scene: &Scene, limits: Limits) -> Result<Self, FormatError> {
        let start = match &scene.start {
            Start::Soup(soup) => StoredStart::Soup(*soup),
            Start::Pattern(pattern) => StoredStart::of_pattern(pattern)?,
            Start::Tree(tree) => match StoredForm::of(Cells::Tree(tree, limits), limits)? {
                StoredForm::Runs(planes) => StoredStart::of_pattern(&planes.pattern()?)?,
                StoredForm::Tree(tree) => StoredStart::of_tree(&tree, &scene.rule)?,
            },
        };
        Self::of_scene(start, scene, StoredStart::of_pattern)
    }

    /// Returns the lowest version of the format that can hold the scene.
    pub fn version(&self) -> u32 {
        match self.start {
            StoredStart::Packed(_) | StoredStart::Replayed => VERSION_3,
            _ if self.inside.is_some() => VERSION_3,
            _ if is_table(&self.rule) || !self.grid.is_empty() => VERSION_2,
            StoredStart::Soup(_) | StoredStart::Cells(_) => VERSION_1,
            StoredStart::Tree(_) => VERSION_2,
        }
    }

    fn of_scene<'a>(
        start: StoredStart,
        scene: &'a Scene,
        store_shape: impl FnOnce(&'a Pattern) -> Result<StoredStart, FormatError>,
    ) -> Result<Self, FormatError> {
        Ok(Self {
            inside: scene.inside.as_deref().map(store_shape).transpose()?,
            ..Self::of_start(start, scene.rule, scene.topology, scene.generation)
        })
    }

    pub fn of_start(start: StoredStart, rule: Rule, topology: Topology, generation: u64) -> Self {
        Self {
            dimensions: rule.dimensions(),
            rule: store_rule(&rule),
            size: topology.sides(),
            edges: topology.edges(),
            grid: topology
                .twist()
                .and(format_grid(topology))
                .unwrap_or_default(),
            generation,
            start,
            inside: None,
        }
    }

    pub fn into_scene(self) -> Result<Scene, FormatError> {
        let rule = restore_rule(&self.rule, self.dimensions)?;
        let topology = match self.grid.as_str() {
            "" => Topology::new(self.dimensions, self.size, self.edges),
            grid => parse_grid(grid)?,
        };
        let start = match self.start {
            StoredStart::Soup(soup) => Start::Soup(soup),
            StoredStart::Cells(cells) => Start::Pattern(Arc::new(cells.read_plain()?)),
            StoredStart::Packed(cells) => Start::Pattern(Arc::new(cells.read_packed()?)),
            StoredStart::Replayed => {
                return Err(FormatError::new("its starting cells are missing"));
            }
            StoredStart::Tree(tree) => Start::Tree(Arc::new(tree.into_tree(rule)?)),
        };
        let inside = match self.inside {
            None => None,
            Some(StoredStart::Cells(cells)) => Some(Arc::new(cells.read_plain()?)),
            Some(StoredStart::Packed(cells)) => Some(Arc::new(cells.read_packed()?)),
            Some(_) => return Err(FormatError::new("its shape is not a list of cells")),
        };
        Ok(Scene {
            rule,
            topology,
            start,
            generation: self.generation,
            inside,
        })
    }
}

pub fn is_table(stored_rule: &str) -> bool {
    stored_rule.starts_with('@')
}

fn store_rule(rule: &Rule) -> String {
    rule.custom_table()
        .map_or_else(|| rule.to_string(), |table| table.text().to_owned())
}

fn restore_rule(text: &str, dimensions: Dimensions) -> Result<Rule, FormatError> {
    if !is_table(text) {
        return Ok(Rule::parse_stored(text, dimensions).map_err(SceneError::from)?);
    }
    let table = Table::read(text)
        .map_err(|error| FormatError::new(format!("in its rule table, {error}")))?;
    Ok(table.into())
}

pub fn store_changes(changes: &[DatedChange]) -> Result<Vec<(u64, StoredChange)>, FormatError> {
    let store = |(generation, change): &DatedChange| {
        let stored = match change {
            Change::Rule(rule) => StoredChange::Rule(store_rule(rule)),
            Change::Edit(edit) => StoredChange::Edit {
                erased: StoredCells::plain(&edit.erased)?,
                added: StoredCells::plain(&edit.added)?,
            },
        };
        Ok((*generation, stored))
    };
    changes.iter().map(store).collect()
}

/// Rebuilds the record of a world at generation `now`, from the `changes` up to then and the `later` ones.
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
        return Err(FormatError::new("its generations are out of order"));
    }
    let mut room = MAX_EDIT_ROWS;
    let mut restore_cells = |cells: StoredCells| {
        let pattern = cells.read_plain()?;
        room = room.checked_sub(pattern.row_count()).ok_or_else(|| {
            FormatError::new(format!(
                "its edits are too large: the limit is {MAX_EDIT_ROWS} rows of up to 64 cells"
            ))
        })?;
        Ok::<_, FormatError>(pattern)
    };
    let restore = |(generation, change)| {
        let change = match change {
            StoredChange::Rule(text) => Change::Rule(restore_rule(&text, scene.rule.dimensions())?),
            StoredChange::Edit { erased, added } => Change::Edit(Arc::new(Edit {
                erased: restore_cells(erased)?,
                added: restore_cells(added)?,
                turn_number: None,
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
