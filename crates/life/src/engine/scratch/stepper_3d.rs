//! A 3D scratch world. Cells start in a box, which is quickest for a dense soup, and move to tiles if they leave it.

use super::box_3d::Box3d;
use super::tiles_3d::Tiles3d;
use crate::engine::circuit::TotalisticCircuit;
use crate::{Bounds, Cell, InstructionSet, Limits, Position, Work};

/// The work counted for a generation, and the least counted for one in tiles: about what the chunked engine spends
/// on a small pattern.
const GENERATION: Work = Work::microseconds(10);

/// The work counted for a tile: about what the chunked engine would spend on the same cells, so that a budget means
/// the same in both.
const TILE_STEP: Work = Work::nanoseconds(300);

pub struct Stepper3d {
    in_box: Box3d,
    in_tiles: Tiles3d,
    has_left_box: bool,
}

impl Stepper3d {
    pub fn new(circuit: TotalisticCircuit, states: u16, instruction_set: InstructionSet) -> Self {
        Self {
            in_box: Box3d::new(circuit, states, instruction_set),
            in_tiles: Tiles3d::new(circuit, states, instruction_set),
            has_left_box: false,
        }
    }

    /// Empties the world, and returns whether [`Self::add_rows`] can take cells within `bounds`.
    pub fn clear_for(&mut self, bounds: Bounds) -> bool {
        self.has_left_box = false;
        self.in_box.clear_for(bounds)
    }

    /// Adds cells of one state to consecutive rows in y.
    pub fn add_rows(&mut self, start: Position, rows: &[u64], state: u8) {
        self.in_box.add_rows(start, rows, state);
    }

    pub fn population(&self) -> u64 {
        if self.has_left_box {
            self.in_tiles.population()
        } else {
            self.in_box.population()
        }
    }

    /// Returns the cells in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        if self.has_left_box {
            self.in_tiles.cells()
        } else {
            self.in_box.cells()
        }
    }

    /// Returns `None` if the tiles outgrow the memory limit.
    pub fn advance(&mut self, generations: u64, limits: Limits) -> Option<Work> {
        (0..generations).try_fold(Work::NONE, |work, _| {
            let has_room = !self.has_left_box || self.in_tiles.memory() <= limits.bytes();
            has_room.then(|| work + self.step())
        })
    }

    fn step(&mut self) -> Work {
        if !self.has_left_box && self.in_box.is_at_wall() {
            self.in_tiles.load(&self.in_box.cells());
            self.has_left_box = true;
        }
        if self.has_left_box {
            return TILE_STEP.times(self.in_tiles.step()).max(GENERATION);
        }
        self.in_box.step();
        GENERATION
    }
}
