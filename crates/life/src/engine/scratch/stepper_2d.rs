//! A 2D two-state scratch world. Lone gliders are moved along without being stepped, since they are
//! half the work of a Life soup.

use rustc_hash::FxHashMap;

use super::tiles_2d::Tiles2d;
use super::window::MARGIN;
use crate::engine::circuit::TotalisticCircuit;
use crate::{Bounds, Cell, InstructionSet, Position, Work, add, subtract};

const GLIDER_CELLS: usize = 5;
const GLIDER_PERIOD: u64 = MARGIN as u64;

/// Gliders are taken out of the tiles, and put back, once in this many periods.
const PERIODS_PER_REVIEW: i64 = 6;

/// A cell further than this from a glider's first cell cannot touch the glider before the next
/// review, even at the speed of light.
const SAFE_DISTANCE: i64 = (GLIDER_PERIOD as i64 + 1) * PERIODS_PER_REVIEW + 5;

/// The most gliders kept out of the tiles, since each is compared with every other.
const MAX_GLIDERS: usize = 64;

/// The work counted for a tile: what the chunked engine would spend on the same cells, so that a
/// budget means the same in both.
const TILE_STEP: Work = Work::nanoseconds(400);
const TILES_PER_GLIDER: u64 = 2;

struct Glider {
    /// Where the glider's cells would have been when the count of periods began.
    cells: Shape,
    shift: Position,
}

impl Glider {
    fn cells_after(&self, periods: i64) -> Shape {
        let way = self.shift.map(|step| step * periods);
        self.cells.map(|cell| add(cell, way))
    }
}

type Shape = [Position; GLIDER_CELLS];

/// Recognizes cells that move one step diagonally in a glider's period.
struct GliderTest {
    sandbox: Tiles2d,
    /// The shift of each small shape that has been tested, if it is a glider. A shape's first cell is at the origin.
    shifts: FxHashMap<Shape, Option<Position>>,
}

impl GliderTest {
    /// The glider that `cells`, in reading order, are after `periods`.
    fn glider(&mut self, cells: Shape, periods: i64) -> Option<Glider> {
        let shape = cells.map(|cell| subtract(cell, cells[0]));
        if !shape.iter().all(|&it| Bounds::near([0; 3], 2).contains(it)) {
            return None;
        }
        let shift = (*self.shifts.entry(shape).or_insert_with(|| {
            self.sandbox.clear();
            for cell in shape {
                self.sandbox.add_row(cell, 1);
            }
            self.sandbox.advance(GLIDER_PERIOD);
            let after = self.sandbox.cells();
            let shift = after.first()?.position;
            let moved = shape.map(|cell| Cell::alive(add(cell, shift)));
            (shift.map(i64::abs) == [1, 1, 0] && after == moved).then_some(shift)
        }))?;
        Some(Glider {
            cells: cells.map(|cell| subtract(cell, shift.map(|step| step * periods))),
            shift,
        })
    }
}

pub struct Stepper2d {
    tiles: Tiles2d,
    test: GliderTest,
    gliders: Vec<Glider>,
    periods: i64,
}

impl Stepper2d {
    pub fn new(circuit: TotalisticCircuit, instruction_set: InstructionSet) -> Self {
        Self {
            tiles: Tiles2d::new(circuit, instruction_set),
            test: GliderTest {
                sandbox: Tiles2d::new(circuit, instruction_set),
                shifts: FxHashMap::default(),
            },
            gliders: Vec::new(),
            periods: 0,
        }
    }

    pub fn clear(&mut self) {
        self.tiles.clear();
        self.gliders.clear();
        self.periods = 0;
    }

    /// Adds live cells along x. Call it only before the first step, and only for empty places.
    pub fn add_row(&mut self, start: Position, bits: u64) {
        self.tiles.add_row(start, bits);
    }

    pub fn population(&self) -> u64 {
        self.tiles.population() + (GLIDER_CELLS * self.gliders.len()) as u64
    }

    /// Returns the cells in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = self.tiles.cells();
        for glider in &self.gliders {
            for position @ [x, y, _] in glider.cells_after(self.periods) {
                let is_before = |cell: &Cell| (cell.position[1], cell.position[0]) < (y, x);
                cells.insert(cells.partition_point(is_before), Cell::alive(position));
            }
        }
        cells
    }

    pub fn advance(&mut self, generations: u64) -> Work {
        let mut tiles = 0;
        for _ in 0..generations / GLIDER_PERIOD {
            tiles +=
                self.tiles.advance(GLIDER_PERIOD) + TILES_PER_GLIDER * self.gliders.len() as u64;
            self.periods += 1;
            if self.periods % PERIODS_PER_REVIEW == 0 {
                self.review();
            }
        }
        if !generations.is_multiple_of(GLIDER_PERIOD) {
            while !self.gliders.is_empty() {
                self.put_back(0);
            }
            tiles += self.tiles.advance(generations % GLIDER_PERIOD);
        }
        TILE_STEP.times(tiles)
    }

    fn review(&mut self) {
        let Self {
            tiles,
            test,
            gliders,
            periods,
        } = self;
        tiles.take_lone(SAFE_DISTANCE, |cells| {
            let before = gliders.len();
            if before < MAX_GLIDERS {
                gliders.extend(test.glider(cells, *periods));
            }
            gliders.len() > before
        });
        // A glider that is put back may be too near to another glider, so the search starts over.
        while let Some(index) = (0..self.gliders.len()).find(|&index| !self.is_safe(index)) {
            self.put_back(index);
        }
    }

    fn is_safe(&self, index: usize) -> bool {
        let place = |glider: &Glider| glider.cells_after(self.periods)[0];
        let surroundings = Bounds::near(place(&self.gliders[index]), SAFE_DISTANCE);
        let mut later = self.gliders[index + 1..].iter();
        self.tiles.is_clear(surroundings) && !later.any(|it| surroundings.contains(place(it)))
    }

    fn put_back(&mut self, index: usize) {
        for cell in self.gliders.swap_remove(index).cells_after(self.periods) {
            self.tiles.add_row(cell, 1);
        }
    }
}
