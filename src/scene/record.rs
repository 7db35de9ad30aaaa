//! What was done to a world, and when.

use std::sync::Arc;

use borsh::{BorshDeserialize, BorshSerialize};
use rustc_hash::FxHashSet;

use super::Scene;
use crate::life::{Cell, Cells, Pattern, Rule, Universe, UniverseError};

/// Something done to a running world.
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

    /// An edit that fails may be left half made.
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

/// A change, after the generation that it was made at.
pub type DatedChange = (u64, Change);

/// Empties the places of one pattern's cells, then adds another's.
#[derive(Clone, Debug, Default, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct Edit {
    pub erased: Pattern,
    pub added: Pattern,
    /// Tells one turn of a selection from any equal edit. It is not stored.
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

/// How a world came to be. Replaying it gives the same cells.
#[derive(Clone, Debug, PartialEq, BorshSerialize, BorshDeserialize)]
pub struct Record {
    pub scene: Scene,
    /// In order.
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

    /// How many rows of up to 64 cells all its edits cover.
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

    /// The changes that `generation` shows, and those that lie ahead of it.
    pub fn changes_around(&self, generation: u64) -> (&[DatedChange], &[DatedChange]) {
        self.changes
            .split_at(self.changes.partition_point(|&(at, _)| at <= generation))
    }
}
