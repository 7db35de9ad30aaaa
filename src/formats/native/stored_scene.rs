//! Scenes and changes as plain data, which saved worlds and links both store.
//!
//! These shapes are a promise to users: a change to them needs a new version of both formats.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::formats::FormatError;
use crate::formats::error::{SECOND_VERSION, VERSION};
use crate::formats::patterns::stated_rule::StatedRule;
use crate::formats::patterns::{macrocell, runs};
use crate::formats::text::{Line, lines};
use crate::life::{
    BitPlanes, Bounds, Crop, Dimensions, Edges, Limits, Pattern, Position, Rule, SoupRecipe, Table,
    Topology, Tree, Universe,
};
use crate::scene::{
    Change, DatedChange, Edit, Record, Scene, SceneError, Start, parse_grid, spell_grid,
};

/// What all of a record's edits may cover together, since a few characters can stand for many cells.
const MAX_EDIT_ROWS: u64 = 10_000_000;

/// With no more cells than this allows, their text is within the limit of a file.
const BYTES_PER_LISTED_CELL: u64 = 10;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Scene")]
pub struct StoredScene {
    pub dimensions: Dimensions,
    /// In version 2, it may be the whole text of a rule table.
    pub rule: String,
    /// 0 for an infinite side.
    pub size: [u32; 3],
    pub edges: Edges,
    /// Only in version 2: Golly's suffix for twisted edges, which overrules the two fields above.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub grid: String,
    pub generation: u64,
    pub start: StoredStart,
}

#[derive(Serialize, Deserialize)]
pub enum StoredStart {
    Soup(SoupRecipe),
    Cells(StoredCells),
    /// Only in version 2.
    Tree(StoredTree),
}

#[derive(Serialize, Deserialize)]
pub struct StoredTree {
    /// The node lines of a macrocell file under the scene's rule, with `;` between them.
    pub nodes: String,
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

impl StoredTree {
    fn new(tree: &Tree) -> Result<Self, FormatError> {
        let mut lines = Vec::new();
        macrocell::write_nodes(tree, &mut lines)?;
        let nodes = String::from_utf8_lossy(&lines)
            .trim_end()
            .replace('\n', ";");
        Ok(Self { nodes })
    }

    fn into_tree(self, rule: Rule) -> Result<Tree, FormatError> {
        let stated = StatedRule {
            effective: Some(rule),
            ..StatedRule::default()
        };
        let numbered = (1..).zip(self.nodes.split_terminator(';'));
        let lines = numbered.map(|(number, text)| Line { number, text });
        macrocell::read_nodes(lines, rule.dimensions(), &stated).map_err(|error| match error {
            FormatError::AtLine { line, problem } => {
                FormatError::Whole(format!("in node {line} of its tree, {problem}"))
            }
            other => other,
        })
    }
}

/// The cells of a tree for version 1, if a world with these limits could open them again from there.
pub fn listed(tree: &Tree, limits: Limits, max_cells: u64) -> Option<BitPlanes> {
    let max_cells = max_cells.min(limits.bytes() / BYTES_PER_LISTED_CELL);
    let is_near = tree.bounds().is_none_or(Bounds::is_within_reach);
    let is_listable = is_near && tree.population().saturated().total() <= max_cells;
    is_listable.then(|| tree.expand(Crop::none(), limits).ok())?
}

impl StoredScene {
    /// A tree stays one only if it has more than `max_cells`, or version 1 could not hold it.
    pub fn new(scene: &Scene, limits: Limits, max_cells: u64) -> Result<Self, FormatError> {
        let start = match &scene.start {
            Start::Soup(soup) => StoredStart::Soup(*soup),
            Start::Pattern(pattern) => StoredStart::Cells(StoredCells::new(pattern)?),
            Start::Tree(tree) => match listed(tree, limits, max_cells) {
                Some(planes) => StoredStart::Cells(StoredCells::new(&planes.pattern()?)?),
                None => StoredStart::Tree(StoredTree::new(&*tree.in_states(scene.rule.states())?)?),
            },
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

    /// The lowest that can hold it.
    pub fn version(&self) -> u32 {
        match self.start {
            _ if is_table(&self.rule) || !self.grid.is_empty() => SECOND_VERSION,
            StoredStart::Soup(_) | StoredStart::Cells(_) => VERSION,
            StoredStart::Tree(_) => SECOND_VERSION,
        }
    }

    fn of_start(start: StoredStart, rule: Rule, topology: Topology, generation: u64) -> Self {
        Self {
            dimensions: rule.dimensions(),
            rule: store_rule(&rule),
            size: topology.sides(),
            edges: topology.edges(),
            grid: topology
                .twist()
                .and(spell_grid(topology))
                .unwrap_or_default(),
            generation,
            start,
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
            StoredStart::Cells(cells) => Start::Pattern(Arc::new(cells.into_pattern()?)),
            StoredStart::Tree(tree) => Start::Tree(Arc::new(tree.into_tree(rule)?)),
        };
        Ok(Scene {
            rule,
            topology,
            start,
            generation: self.generation,
        })
    }
}

pub fn is_table(stored_rule: &str) -> bool {
    stored_rule.starts_with('@')
}

fn store_rule(rule: &Rule) -> String {
    rule.own_table()
        .map_or_else(|| rule.to_string(), |table| table.text().to_owned())
}

fn restore_rule(text: &str, dimensions: Dimensions) -> Result<Rule, FormatError> {
    if !is_table(text) {
        return Ok(Rule::parse(text, dimensions).map_err(SceneError::from)?);
    }
    let table = Table::read(text)
        .map_err(|error| FormatError::Whole(format!("in its rule table, {error}")))?;
    Ok(table.into())
}

pub fn store_changes(changes: &[DatedChange]) -> Result<Vec<(u64, StoredChange)>, FormatError> {
    let store = |(generation, change): &DatedChange| {
        let stored = match change {
            Change::Rule(rule) => StoredChange::Rule(store_rule(rule)),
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
