//! A box of selected cells, which can be turned and nudged. A nudge is recorded in the same way as a turn.
//!
//! A turn can sweep the box over other cells. Such cells stay out of the selection, and any that get covered come back
//! when the selection moves on.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use life::{
    Bounds, Cell, Cells, Crop, Orientation, Pattern, Population, Position, Universe, UniverseError,
    add,
};
use scene::{Change, DatedChange, Edit};

use super::stamp::{Lifted, Stamp};
use super::{MAX_CELLS, ToolError};

/// The largest volume whose population is counted. Counting copies that part of the world, and a larger copy would hold
/// up a frame.
const MAX_COUNTED_PLACES: u64 = 1 << 27;

pub struct Selection {
    /// The box that was dragged out.
    dragged: Bounds,
    /// The turns in order, including those that were undone or have not yet reached the world.
    turns: Vec<Turned>,
    /// How many of `turns` have been applied to the world.
    turns_made: usize,
    /// Whether nothing has happened to the world since the last applied turn.
    is_just_turned: bool,
}

struct Turned {
    number: u32,
    bounds: Bounds,
    result: Lifted,
}

impl Turned {
    /// Whether this very turn made the change, and not an equal edit.
    fn is(&self, (_, change): &DatedChange) -> bool {
        matches!(change, Change::Edit(edit) if edit.turn_number == Some(self.number))
    }
}

impl Selection {
    pub fn new(dragged: Bounds) -> Self {
        Self {
            dragged,
            turns: Vec::new(),
            turns_made: 0,
            is_just_turned: false,
        }
    }

    /// Updates the selection to match a world that has had `changes`, so that it follows undo, redo and rewinding.
    pub fn follow(&mut self, changes: &[DatedChange], generation: u64) {
        let is_made = |turned: &Turned| changes.iter().rev().any(|change| turned.is(change));
        self.turns_made = self
            .turns
            .iter()
            .rposition(is_made)
            .map_or(0, |index| index + 1);
        let latest = changes.last().filter(|(made_at, _)| *made_at == generation);
        self.is_just_turned = self
            .last_turn()
            .zip(latest)
            .is_some_and(|(turned, change)| turned.is(change));
    }

    fn last_turn(&self) -> Option<&Turned> {
        self.turns[..self.turns_made].last()
    }

    pub fn bounds(&self) -> Bounds {
        self.last_turn()
            .map_or(self.dragged, |turned| turned.bounds)
    }

    /// The selected cells just after a turn, when the box may hold other cells as well.
    pub fn turned_cells(&self) -> Option<&Pattern> {
        self.just_turned().map(|lifted| &lifted.cells)
    }

    fn just_turned(&self) -> Option<&Lifted> {
        self.last_turn()
            .filter(|_| self.is_just_turned)
            .map(|turned| &turned.result)
    }

    /// The population of the selection, or `None` if the box is too large to count quickly.
    pub fn population(&self, universe: &Universe) -> Option<Population> {
        if let Some(lifted) = self.just_turned() {
            return Some(lifted.cells.population());
        }
        let cells = universe.cells();
        let bounds = self.bounds();
        if cells.bounds().is_none_or(|all| bounds.contains_box(all)) {
            return Some(cells.population());
        }
        let sides = bounds.sides().map(i64::unsigned_abs);
        let places = sides.into_iter().fold(1, u64::saturating_mul);
        if places.min(cells.capacity()) > MAX_COUNTED_PLACES {
            return None;
        }
        let planes = cells.planes(Crop::to(bounds)).ok()?;
        Some(Cells::Planes(&planes).population())
    }

    pub fn lift(&self, universe: &Universe) -> Result<Lifted, ToolError> {
        if let Some(lifted) = self.just_turned() {
            return Ok(lifted.clone());
        }
        let planes = universe.cells().planes(Crop::to(self.bounds()))?;
        let selected = Cells::Planes(&planes);
        let count = selected.population().total();
        if count == 0 {
            return Err(ToolError::EmptySelection);
        }
        if count > MAX_CELLS as u64 {
            return Err(ToolError::LargeSelection);
        }
        let cells = selected.pattern()?;
        Ok(Lifted {
            cells,
            covered: Pattern::default(),
        })
    }

    /// Returns the edit that turns the cells in place. The box follows once the edit has been applied.
    pub fn turn(&mut self, turn: Orientation, universe: &Universe) -> Result<Arc<Edit>, ToolError> {
        let lifted = self.lift(universe)?;
        let centre = lifted.centre();
        let mut stamp = Stamp::moving(lifted.clone())?;
        stamp.turn(turn);
        let bounds = stamp.bounds_at(centre);
        if !universe.topology().bounds().contains_box(bounds) {
            return Err(ToolError::TurnedOutside);
        }
        let edit = stamp.edit_at(centre, universe)?;
        let result = with_covered_cells(stamp.cells_at(centre), bounds, &lifted, universe)?;
        Ok(self.expect_edit(edit, bounds, result))
    }

    /// Returns the edit that moves the cells by `step`. The box follows once the edit has been applied.
    pub fn nudge(&mut self, step: Position, universe: &Universe) -> Result<Arc<Edit>, ToolError> {
        let lifted = self.lift(universe)?;
        let place = add(lifted.centre(), step);
        let stamp = Stamp::moving(lifted.clone())?;
        let reached = stamp.bounds_at(place);
        if !universe.topology().bounds().contains_box(reached) {
            return Err(ToolError::NudgedOutside);
        }
        let edit = stamp.edit_at(place, universe)?;
        let result = with_covered_cells(stamp.cells_at(place), reached, &lifted, universe)?;
        let bounds = Bounds {
            min: add(self.bounds().min, step),
            max: add(self.bounds().max, step),
        };
        // Sliding over identical cells changes nothing, so the edit will never appear in the world's record.
        if !edit.changes(universe.cells())
            && let Some(last) = self.turns[..self.turns_made].last_mut()
        {
            last.bounds = bounds;
            last.result = result;
            return Ok(Arc::new(edit));
        }
        Ok(self.expect_edit(edit, bounds, result))
    }

    /// Gives an edit a unique number, so that [`Self::follow`] can recognise it in the world's record.
    fn expect_edit(&mut self, edit: Edit, bounds: Bounds, result: Lifted) -> Arc<Edit> {
        static TURNS: AtomicU32 = AtomicU32::new(0);
        let number = TURNS.fetch_add(1, Ordering::Relaxed);
        self.turns.truncate(self.turns_made);
        self.turns.push(Turned {
            number,
            bounds,
            result,
        });
        Arc::new(Edit {
            turn_number: Some(number),
            ..edit
        })
    }
}

/// Pairs `cells`, which lie in `bounds`, with the cells that they cover once `lifted` has left the world.
fn with_covered_cells(
    cells: impl Iterator<Item = Cell>,
    bounds: Bounds,
    lifted: &Lifted,
    universe: &Universe,
) -> Result<Lifted, UniverseError> {
    let cells = Pattern::from_cells(cells)?;
    let mut beneath = universe.cells().planes(Crop::to(bounds))?.into_owned();
    beneath.erase(&lifted.cells)?;
    beneath.insert(&lifted.covered)?;
    let beneath = Cells::Planes(&beneath);
    let covered = cells.cells().map(|cell| Cell {
        state: beneath.state(cell.position),
        ..cell
    });
    Ok(Lifted {
        covered: Pattern::from_cells(covered)?,
        cells,
    })
}
