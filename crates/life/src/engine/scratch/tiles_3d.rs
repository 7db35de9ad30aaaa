//! A 3D scratch world of 8x8x8 tiles, for cells that have spread too far for the box.
//!
//! A tile has a block for each bit plane. A word of a block is a layer, and a byte is a row.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::block::{Block, WORDS, Wide, add3, are_empty, filled_words, vector, vectors};
use super::cube_rule::{CubeRule, NARROW, kind_of};
use super::fading::{MAX_PLANES, commit, plane_count, planes_of_state, state_at};
use super::grid::Grid;
use crate::engine::circuit::bits::store;
use crate::engine::circuit::{ANY_COUNT, TotalisticCircuit};
use crate::{Cell, InstructionSet, set_bits};

const SIDE: i64 = 8;

/// The first cell of each row of a layer.
const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;

/// The planes that a tile has. The kernel is twice as quick for a known number, so only a few numbers are used.
fn stored_planes(states: u16) -> usize {
    match plane_count(states) {
        1 => 1,
        2 | 3 => 3,
        _ => MAX_PLANES,
    }
}

pub struct Tiles3d {
    circuit: TotalisticCircuit,
    states: u16,
    instruction_set: InstructionSet,
    /// In phase 1 each tile is one cell further up every axis.
    grid: Grid<8>,
    /// The population of each phase.
    populations: [u64; 2],
}

impl Tiles3d {
    pub fn new(circuit: TotalisticCircuit, states: u16, instruction_set: InstructionSet) -> Self {
        Self {
            circuit,
            states,
            instruction_set,
            grid: Grid::new(stored_planes(states)),
            populations: [0; 2],
        }
    }

    /// Replaces the world's cells with `cells`, which must all be in different places.
    pub fn load(&mut self, cells: &[Cell]) {
        self.grid.clear();
        self.populations = [cells.len() as u64, 0];
        for cell in cells {
            let blocks = self.grid.edit(cell.position.map(|it| it.div_euclid(SIDE)));
            let [x, y, z] = cell.position.map(|it| it.rem_euclid(SIDE));
            for plane in set_bits(planes_of_state(cell.state, self.states)) {
                blocks[plane as usize].0[z as usize] |= 1 << (y * SIDE + x);
            }
        }
    }

    pub fn population(&self) -> u64 {
        self.populations[self.grid.phase()]
    }

    pub fn memory(&self) -> u64 {
        self.grid.memory()
    }

    /// Returns the cells in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.population() as usize);
        for tile in (self.grid.tiles()).filter(|&tile| !are_empty(self.grid.cells(tile))) {
            let [left, top, front] =
                (self.grid.place(tile)).map(|it| it * SIDE + self.grid.phase() as i64);
            for layer in 0..WORDS {
                let words = self.grid.cells(tile).iter().map(|block| block.0[layer]);
                let filled = words.clone().fold(0, |all, word| all | word);
                cells.extend(set_bits(filled).map(|bit| Cell {
                    position: [
                        left + i64::from(bit) % SIDE,
                        top + i64::from(bit) / SIDE,
                        front + layer as i64,
                    ],
                    state: state_at(words.clone(), bit, self.states),
                }));
            }
        }
        cells.sort_unstable_by_key(
            |&Cell {
                 position: [x, y, z],
                 ..
             }| (z, y, x),
        );
        cells
    }

    /// Steps one generation, and returns how many tiles were stepped.
    pub fn step(&mut self) -> u64 {
        match (kind_of(&self.circuit), stored_planes(self.states)) {
            (NARROW, 1) => self.step_as::<NARROW, 1>(),
            (NARROW, 3) => self.step_as::<NARROW, 3>(),
            (_, 1) => self.step_as::<ANY_COUNT, 1>(),
            (_, 3) => self.step_as::<ANY_COUNT, 3>(),
            _ => self.step_as::<ANY_COUNT, MAX_PLANES>(),
        }
    }

    fn step_as<const KIND: usize, const PLANES: usize>(&mut self) -> u64 {
        let level = self.instruction_set.level();
        match self.grid.phase() {
            0 => dispatch!(level, simd => self.step_awake::<_, KIND, PLANES, true>(simd)),
            _ => dispatch!(level, simd => self.step_awake::<_, KIND, PLANES, false>(simd)),
        }
    }

    #[inline(always)]
    fn step_awake<S: Simd, const KIND: usize, const PLANES: usize, const IS_FORWARD: bool>(
        &mut self,
        simd: S,
    ) -> u64 {
        let rule = CubeRule::<S, KIND>::new(simd, self.circuit);
        let states = self.states;
        let (before, after) = (usize::from(!IS_FORWARD), usize::from(IS_FORWARD));
        let mut gains = Wide::splat(simd, 0);
        let mut count = 0;
        let mut step = self.grid.begin_step(simd);
        for (first_tile, &bits) in (0..).step_by(64).zip(step.tiles) {
            for tile in set_bits(bits).map(|bit| first_tile + bit) {
                let corners = step.corners(tile, before);
                let sources = step.cells::<PLANES>(corners, before);
                // The present cells, at the place that the tile moves to.
                let mut now = [Block::default(); PLANES];
                for (plane, block) in now.iter_mut().enumerate() {
                    *block = Block::of(centres::<S, IS_FORWARD>(gather(simd, sources, plane)));
                }
                let [a, b, c] = squares::<S, IS_FORWARD>(gather(simd, sources, 0));

                let next = step.cells_mut::<PLANES>(tile, after);
                gains -= counts(simd, next);
                let mut changes = Wide::splat(simd, 0);
                for word in vectors::<S>() {
                    let squares = [part(a, word), part(b, word), part(c, word)];
                    let wanted = rule.next(squares, vector(now[0].wide(simd), word));
                    let (now, next) = (bytemuck::cast_slice(&now), bytemuck::cast_slice_mut(next));
                    let changed = commit::<S, WORDS>(simd, wanted, states, now, next, word);
                    store::<S>(changed, changes.as_mut_slice(), word);
                }
                gains += counts(simd, next);
                step.wake(corners, readers_of::<S, IS_FORWARD>(changes));
                count += 1;
            }
        }
        self.grid.end_step();
        self.populations[after] = self.populations[after].wrapping_add(gains.reduce_sum());
        count
    }
}

#[inline(always)]
fn gather<S: Simd, const PLANES: usize>(
    simd: S,
    tiles: [&[Block; PLANES]; 8],
    plane: usize,
) -> [Wide<S>; 8] {
    let mut corners = [Wide::splat(simd, 0); 8];
    for (corner, tile) in corners.iter_mut().zip(tiles) {
        *corner = tile[plane].wide(simd);
    }
    corners
}

/// The number of cells in each layer of a tile.
#[inline(always)]
fn counts<S: Simd>(simd: S, planes: &[Block]) -> Wide<S> {
    let mut filled = Wide::splat(simd, 0);
    for plane in planes {
        filled |= plane.wide(simd);
    }
    filled.count_ones()
}

#[inline(always)]
fn part<S: Simd>([a, b, c, d]: [Wide<S>; 4], word: usize) -> [S::u64s; 4] {
    [
        vector(a, word),
        vector(b, word),
        vector(c, word),
        vector(d, word),
    ]
}

/// The cells that lie `by` cells further along an axis in the step's direction, where `other` follows `own`.
/// `by` is 1 or 2.
#[inline(always)]
fn further<S: Simd, const IS_FORWARD: bool>(
    axis: usize,
    by: u32,
    own: Wide<S>,
    other: Wide<S>,
) -> Wide<S> {
    let (low, high, skipped) = if IS_FORWARD {
        (own, other, by)
    } else {
        (other, own, 8 - by)
    };
    match (axis, skipped) {
        (0, _) => {
            let from_low = FIRST_COLUMN * (0xff >> skipped);
            (low >> skipped & from_low) | (high << (8 - skipped) & !from_low)
        }
        (1, _) => low >> (8 * skipped) | high << (64 - 8 * skipped),
        (_, 1) => low.slide::<1>(high),
        (_, 2) => low.slide::<2>(high),
        (_, 6) => low.slide::<6>(high),
        _ => low.slide::<7>(high),
    }
}

/// The cells at the place that the first of `corners` moves to.
#[inline(always)]
fn centres<S: Simd, const IS_FORWARD: bool>(mut corners: [Wide<S>; 8]) -> Wide<S> {
    for axis in [2, 1, 0] {
        for own in 0..1 << axis {
            let other = corners[own + (1 << axis)];
            corners[own] = further::<S, IS_FORWARD>(axis, 1, corners[own], other);
        }
    }
    corners[0]
}

#[inline(always)]
fn sum_along<S: Simd, const IS_FORWARD: bool>(
    axis: usize,
    own: Wide<S>,
    other: Wide<S>,
) -> [Wide<S>; 2] {
    add3(
        own,
        further::<S, IS_FORWARD>(axis, 1, own, other),
        further::<S, IS_FORWARD>(axis, 2, own, other),
    )
}

/// The sums of the three squares, across y and z, that make up the cube around each of the [`centres`].
#[inline(always)]
fn squares<S: Simd, const IS_FORWARD: bool>(corners: [Wide<S>; 8]) -> [[Wide<S>; 4]; 3] {
    let mut sides = [[corners[0]; 4]; 2];
    for x in 0..2 {
        let own = sum_along::<S, IS_FORWARD>(2, corners[x], corners[x + 4]);
        let other = sum_along::<S, IS_FORWARD>(2, corners[x + 2], corners[x + 6]);
        let [one, two] = sum_along::<S, IS_FORWARD>(1, own[0], other[0]);
        let [other_two, four] = sum_along::<S, IS_FORWARD>(1, own[1], other[1]);
        sides[x] = [one, two, other_two, four];
    }
    let [own, other] = sides;
    let mut squares = [own; 3];
    for bit in 0..4 {
        squares[1][bit] = further::<S, IS_FORWARD>(0, 1, own[bit], other[bit]);
        squares[2][bit] = further::<S, IS_FORWARD>(0, 2, own[bit], other[bit]);
    }
    squares
}

/// Which of a tile's readers will see any of `changes`. Each reader shares two layers of cells along an axis.
#[inline(always)]
fn readers_of<S: Simd, const IS_FORWARD: bool>(changes: Wide<S>) -> [bool; 8] {
    let (shared, rows) = if IS_FORWARD {
        (0xc0, 0xffff << 48)
    } else {
        (0x03, 0xffff)
    };
    let columns = FIRST_COLUMN * shared;
    let mut readers = [false; 8];
    for (corner, cells) in [u64::MAX, columns, rows, columns & rows]
        .into_iter()
        .enumerate()
    {
        let layers = filled_words(changes & cells);
        readers[corner] = layers != 0;
        readers[corner + 4] = layers & shared != 0;
    }
    readers
}
