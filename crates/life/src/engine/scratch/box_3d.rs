//! A 3D scratch world: one box of 64 cells a side, stepped only where it differs from two generations ago.
//!
//! The box's outermost cells are a wall. A generation that reaches the wall is still right, but
//! cannot be stepped further.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::block::{Wide, filled_words};
use super::cube_rule::{CubeRule, NARROW, kind_of};
use super::fading::{commit, plane_count, planes_of_state, state_at};
use crate::engine::circuit::adders::{Square, sum_along_x};
use crate::engine::circuit::bits::{add3, any, load, rows_per_vector, splat, store};
use crate::engine::circuit::{ANY_COUNT, LOW_COUNT, MIDDLE_COUNT, TotalisticCircuit};
use crate::{Bounds, Cell, InstructionSet, Position, SIDE, Sheet, add, set_bits, subtract};

/// The number of layers in a bit plane, with two empty ones at each end so that the kernel can read past the edge.
const SHEETS: usize = SIDE + 4;
const PLANE: usize = SHEETS * SIDE;

const WALL: u64 = 1 | 1 << (SIDE - 1);

/// The box is stepped in slabs of this many rows in y, which fill the widest vector.
const SLAB_ROWS: usize = 8;
const SLABS: usize = SIDE / SLAB_ROWS;

/// For each slab, a bit for each layer.
type Layers = [u64; SLABS];

pub struct Box3d {
    circuit: TotalisticCircuit,
    states: u16,
    instruction_set: InstructionSet,
    /// The current generation and the previous one. Each has the plane of live cells, then the bit
    /// planes of the fading cells' countdowns.
    now: Box<[Sheet]>,
    before: Box<[Sheet]>,
    corner: Position,
    /// The layers where cells were added. Their previous generation is unknown, so they stay awake for two steps.
    added: Layers,
    awake: Layers,
    used: Layers,
    is_at_wall: bool,
}

fn row_index(y: usize, z: usize) -> usize {
    (z + 2) * SIDE + y
}

/// Widens a mask of layers by one layer on each side.
fn widened(layers: u64) -> u64 {
    layers << 1 | layers | layers >> 1
}

impl Box3d {
    pub fn new(circuit: TotalisticCircuit, states: u16, instruction_set: InstructionSet) -> Self {
        let planes = plane_count(states);
        Self {
            circuit,
            states,
            instruction_set,
            now: Sheet::empty_stack(planes * SHEETS),
            before: Sheet::empty_stack(planes * SHEETS),
            corner: [0; 3],
            added: [0; SLABS],
            awake: [0; SLABS],
            used: [0; SLABS],
            is_at_wall: false,
        }
    }

    /// Empties the box and centres it on `cells`. Returns whether the cells fit.
    pub fn clear_for(&mut self, cells: Bounds) -> bool {
        for stack in [&mut self.now, &mut self.before] {
            for plane in Sheet::rows_of_mut(stack).chunks_exact_mut(PLANE) {
                for slab in 0..SLABS {
                    for z in set_bits(self.used[slab]) {
                        plane[row_index(slab * SLAB_ROWS, z as usize)..][..SLAB_ROWS].fill(0);
                    }
                }
            }
        }
        self.added = [0; SLABS];
        self.awake = [0; SLABS];
        self.used = [0; SLABS];
        self.is_at_wall = false;
        let sides = cells.sides();
        self.corner = subtract(cells.min, sides.map(|side| (SIDE as i64 - side) / 2));
        cells.longest_side() <= SIDE as i64 - 2
    }

    /// Adds cells of one state to consecutive rows in y. The cells must be inside the bounds given
    /// to [`Self::clear_for`].
    pub fn add_rows(&mut self, start: Position, rows: &[u64], state: u8) {
        let [x, y, z] = subtract(start, self.corner).map(|place| place as usize);
        for plane in set_bits(planes_of_state(state, self.states)) {
            let first = plane as usize * PLANE + row_index(y, z);
            for (row, bits) in Sheet::rows_of_mut(&mut self.now)[first..]
                .iter_mut()
                .zip(rows)
            {
                *row |= bits << x;
            }
        }
        for slab in (y - 1) / SLAB_ROWS..=(y + rows.len()) / SLAB_ROWS {
            self.added[slab] |= widened(1 << z);
            self.awake[slab] |= self.added[slab];
            self.used[slab] |= self.added[slab];
        }
    }

    pub fn is_at_wall(&self) -> bool {
        self.is_at_wall
    }

    pub fn population(&self) -> u64 {
        dispatch!(self.instruction_set.level(), simd => self.count(simd))
    }

    #[inline(always)]
    fn count<S: Simd>(&self, simd: S) -> u64 {
        let mut counts = Wide::splat(simd, 0);
        for slab in 0..SLABS {
            for z in set_bits(self.used[slab]) {
                counts += self.filled(simd, slab, z).count_ones();
            }
        }
        counts.reduce_sum()
    }

    /// Returns the cells in any state, in one layer of a slab.
    #[inline(always)]
    fn filled<S: Simd>(&self, simd: S, slab: usize, z: u32) -> Wide<S> {
        let rows = Sheet::rows_of(&self.now);
        let mut first = row_index(slab * SLAB_ROWS, z as usize);
        let mut filled = Wide::splat(simd, 0);
        while let Some(rows) = rows.get(first..first + SLAB_ROWS) {
            filled |= Wide::from_slice(simd, rows);
            first += PLANE;
        }
        filled
    }

    /// Returns the cells in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        dispatch!(self.instruction_set.level(), simd => self.list(simd))
    }

    #[inline(always)]
    fn list<S: Simd>(&self, simd: S) -> Vec<Cell> {
        // Each layer has a bit for each of its rows that holds a cell.
        let mut filled_rows = [0; SIDE];
        let mut counts = Wide::splat(simd, 0);
        for slab in 0..SLABS {
            for z in set_bits(self.used[slab]) {
                let filled = self.filled(simd, slab, z);
                filled_rows[z as usize % SIDE] |= filled_words(filled) << (slab * SLAB_ROWS);
                counts += filled.count_ones();
            }
        }
        let mut cells = Vec::with_capacity(counts.reduce_sum() as usize);
        let (planes, _) = Sheet::rows_of(&self.now).as_chunks::<PLANE>();
        for z in set_bits(self.used.iter().fold(0, |all, layers| all | layers)) {
            for y in set_bits(filled_rows[z as usize % SIDE]) {
                let index = row_index(y as usize, z as usize);
                let words = planes.iter().map(|plane| plane[index]);
                for x in set_bits(words.clone().fold(0, |all, word| all | word)) {
                    cells.push(Cell {
                        position: add(self.corner, [x, y, z].map(i64::from)),
                        state: state_at(words.clone(), x, self.states),
                    });
                }
            }
        }
        cells
    }

    /// Steps one generation. The cells must not have reached the wall.
    pub fn step(&mut self) {
        let level = self.instruction_set.level();
        match kind_of(&self.circuit) {
            NARROW => dispatch!(level, simd => self.step_awake::<_, NARROW>(simd)),
            LOW_COUNT => dispatch!(level, simd => self.step_awake::<_, LOW_COUNT>(simd)),
            MIDDLE_COUNT => dispatch!(level, simd => self.step_awake::<_, MIDDLE_COUNT>(simd)),
            _ => dispatch!(level, simd => self.step_awake::<_, ANY_COUNT>(simd)),
        }
        std::mem::swap(&mut self.now, &mut self.before);
    }

    /// Gives the compiler a copy of the kernel that knows that no cell fades.
    #[inline(always)]
    fn step_awake<S: Simd, const KIND: usize>(&mut self, simd: S) {
        if self.states == 2 {
            self.step_with::<S, KIND>(simd, 2);
        } else {
            self.step_with::<S, KIND>(simd, self.states);
        }
    }

    #[inline(always)]
    fn step_with<S: Simd, const KIND: usize>(&mut self, simd: S, states: u16) {
        let rule = CubeRule::<S, KIND>::new(simd, self.circuit);
        let length = plane_count(states) * PLANE;
        let now = &Sheet::rows_of(&self.now)[..length];
        let next = &mut Sheet::rows_of_mut(&mut self.before)[..length];
        // Each row along y has a bit for each layer in which it changed.
        let mut changed_layers = [0; SIDE];
        let mut columns = splat(simd, 0);
        for vector in 0..SIDE / rows_per_vector::<S>() {
            let y = vector * rows_per_vector::<S>();
            let mut changed = splat(simd, 0);
            let mut layers = self.awake[y / SLAB_ROWS];
            while layers != 0 {
                let mut z = layers.trailing_zeros() as usize;
                let last = z + (layers >> z).trailing_ones() as usize - 1;
                layers &= layers.wrapping_add(1 << z);
                let mut layer = splat(simd, 1 << z);
                let below = square(simd, now, row_index(y, z) - SIDE);
                let here = square(simd, now, row_index(y, z));
                // The three layers take turns in `squares`, and unrolling the turns saves copying them.
                let mut squares = [below, here, here];
                macro_rules! step_layer {
                    ($turn:literal) => {
                        let index = row_index(y, z % SIDE);
                        squares[$turn] = square(simd, now, index + SIDE);
                        let wanted = rule.next(squares, load(simd, now, index));
                        let changes = commit::<S, PLANE>(simd, wanted, states, now, next, index);
                        changed = changes.simd_eq(0).select(changed, changed | layer);
                        layer += layer;
                        columns |= changes;
                        if z == last {
                            break;
                        }
                        z += 1;
                    };
                }
                loop {
                    step_layer!(2);
                    step_layer!(0);
                    step_layer!(1);
                }
            }
            store::<S>(changed, &mut changed_layers, y);
        }
        // The first and last entries stand for the slabs outside the box.
        let mut changed = [0; SLABS + 2];
        for (slab, rows) in changed_layers.chunks_exact(SLAB_ROWS).enumerate() {
            changed[slab] |= rows[0];
            changed[slab + 1] |= rows.iter().fold(0, |all, layers| all | layers);
            changed[slab + 2] |= rows[SLAB_ROWS - 1];
        }
        self.is_at_wall = any::<S>(columns & splat(simd, WALL))
            || changed[0] | changed[SLABS + 1] != 0
            || changed.iter().any(|layers| layers & WALL != 0);
        for slab in 0..SLABS {
            self.used[slab] |= changed[slab + 1];
            self.awake[slab] = widened(changed[slab + 1]) | self.added[slab];
        }
        self.added = [0; SLABS];
    }
}

/// Sums the live cells in the 3x3 squares around the rows from `index`.
#[inline(always)]
fn square<S: Simd>(simd: S, rows: &[u64], index: usize) -> Square<S> {
    let rows = &rows[index - 1..index + 1 + rows_per_vector::<S>()];
    sum_along_x::<S>(add3::<S>(
        load(simd, rows, 0),
        load(simd, rows, 1),
        load(simd, rows, 2),
    ))
}
