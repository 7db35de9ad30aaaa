//! The record of a world: how it started, and each change with its generation.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use life::{Cell, Cells, Pattern, Rule, Universe, UniverseError};
use rustc_hash::FxHashSet;

use crate::Scene;

/// A change made to a running world.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub enum Change {
    Rule(Rule),
    Edit(Arc<Edit>),
}

impl Change {
    pub fn rule(&self) -> Option<Rule> {
        match self {
            Self::Rule(rule) => Some(*rule),
            Self::Edit(_) => None,
        }
    }

    /// Applies the change to `universe`. An edit that fails may be left half made.
    pub fn make(&self, universe: &mut Universe) -> Result<(), UniverseError> {
        match self {
            Self::Rule(rule) => *universe = universe.with_rule(*rule)?,
            Self::Edit(edit) => {
                universe.erase(&edit.erased)?;
                universe.insert(&edit.added)?;
            }
        }
        Ok(())
    }
}

/// A generation, and the change that was made at it.
pub type DatedChange = (u64, Change);

/// A change of cells, which empties the positions of `erased` and then inserts `added`.
#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Edit {
    pub erased: Pattern,
    pub added: Pattern,
    /// A number that distinguishes one turn of a selection from any equal edit. Files and links do not store it.
    pub turn_number: Option<u32>,
}

impl Edit {
    pub fn changes(&self, cells: Cells) -> bool {
        let is_new = |cell: Cell| cells.state(cell.position) != cell.state;
        if self.added.cells().any(is_new) {
            return true;
        }
        let refilled: FxHashSet<_> = self.added.cells().map(|cell| cell.position).collect();
        let is_emptied =
            |cell: Cell| cells.state(cell.position) != 0 && !refilled.contains(&cell.position);
        self.erased.cells().any(is_emptied)
    }
}

/// How a world came to be. Replaying a record always gives the same cells.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Record {
    pub scene: Scene,
    /// The changes, earliest first.
    pub changes: Vec<DatedChange>,
}

impl Record {
    pub fn is_drawn_on(&self) -> bool {
        self.edit_count() > 0
    }

    pub fn edit_count(&self) -> usize {
        self.changes
            .iter()
            .filter(|(_, change)| matches!(change, Change::Edit(_)))
            .count()
    }

    /// How many rows of up to 64 cells the record's edits cover in total.
    pub fn edit_rows(&self) -> u64 {
        let rows = |(_, change): &DatedChange| match change {
            Change::Rule(_) => 0,
            Change::Edit(edit) => edit.erased.row_count() + edit.added.row_count(),
        };
        self.changes.iter().map(rows).sum()
    }

    /// The record that starts from the cells of `universe`, with the changes that lie ahead of them.
    pub fn resumed_from(&self, universe: &Universe) -> Result<Self, UniverseError> {
        let (_, ahead) = self.changes_around(universe.generation());
        Ok(Self {
            scene: Scene::capture(universe)?,
            changes: ahead.to_vec(),
        })
    }

    /// Whether this record is `earlier`, perhaps with more changes at its end.
    pub fn extends(&self, earlier: &Self) -> bool {
        self.scene == earlier.scene && self.changes.starts_with(&earlier.changes)
    }

    /// Splits the changes into those made at or before `generation` and those made after it.
    pub fn changes_around(&self, generation: u64) -> (&[DatedChange], &[DatedChange]) {
        self.changes
            .split_at(self.changes.partition_point(|&(at, _)| at <= generation))
    }
}
