//! A 2D two-state world of small tiles.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::block::{Block, Wide, are_empty};
use super::grid::{Grid, TileId};
use super::window::{MARGIN, OWNED, Window, commit, gather, locate_row, step};
use crate::engine::circuit::TotalisticCircuit;
use crate::{Bounds, Cell, InstructionSet, Position, set_bits};

/// The origin's distance from the corner of its tile in phase 0. It is near the middle of the tile in both phases.
const ORIGIN: i64 = (OWNED + MARGIN) / 2;

pub struct Tiles2d {
    circuit: TotalisticCircuit,
    instruction_set: InstructionSet,
    /// Each tile is a window with an empty margin.
    grid: Grid<4>,
    /// The generations in each step so far, or 0 before the first step.
    stride: u64,
    /// The population of each phase.
    populations: [u64; 2],
}

impl Tiles2d {
    pub fn new(circuit: TotalisticCircuit, instruction_set: InstructionSet) -> Self {
        Self {
            circuit,
            instruction_set,
            grid: Grid::new(2),
            stride: 0,
            populations: [0; 2],
        }
    }

    pub fn clear(&mut self) {
        self.grid.clear();
        self.stride = 0;
        self.populations = [0; 2];
    }

    /// The origin's present distance from the corner of the tile at place 0.
    fn origin(&self) -> i64 {
        ORIGIN - self.grid.phase() as i64 * MARGIN
    }

    /// Adds live cells along x, at places that are empty.
    pub fn add_row(&mut self, [x, y, _]: Position, mut bits: u64) {
        let [mut x, y] = [x, y].map(|place| place + self.origin());
        let (block, word, first_bit) = locate_row((y.rem_euclid(OWNED) + MARGIN) as usize);
        self.populations[self.grid.phase()] += u64::from(bits.count_ones());
        while bits != 0 {
            let column = x.rem_euclid(OWNED);
            let count = OWNED - column;
            let cells = (bits & ((1 << count) - 1)) << (column + MARGIN);
            let place = [x.div_euclid(OWNED), y.div_euclid(OWNED), 0];
            self.grid.edit(place)[block].0[word] |= cells << first_bit;
            bits >>= count;
            x += count;
        }
    }

    pub fn population(&self) -> u64 {
        self.populations[self.grid.phase()]
    }

    /// Returns the cells in reading order.
    pub fn cells(&self) -> Vec<Cell> {
        let mut cells = Vec::with_capacity(self.population() as usize);
        dispatch!(self.instruction_set.level(), _simd => self.list_all(&mut cells));
        cells
    }

    #[inline(always)]
    fn list_all(&self, cells: &mut Vec<Cell>) {
        let grid = &self.grid;
        let mut tiles = Vec::with_capacity(grid.used_count());
        tiles.extend(grid.filled().map(|tile| (grid.place(tile), tile)));
        tiles.sort_unstable_by_key(|&([x, y, _], _)| (y, x));
        for band in tiles.chunk_by(|a, b| a.0[1] == b.0[1]) {
            self.list(band, cells);
        }
    }

    /// Lists the cells of tiles that lie side by side, in reading order.
    #[inline(always)]
    fn list(&self, band: &[(Position, TileId)], cells: &mut Vec<Cell>) {
        let first = |place: i64| place * OWNED - self.origin() - MARGIN;
        let row_of = |tile: TileId, row: usize| {
            let (block, word, first_bit) = locate_row(row);
            self.grid.cells(tile)[block].0[word] >> first_bit & u64::from(u32::MAX)
        };
        for row in MARGIN..MARGIN + OWNED {
            // Finding the filled tiles first saves a branch that cannot be predicted for each empty one.
            for tiles in band.chunks(64) {
                let is_filled = |&(_, tile): &(_, _)| u64::from(row_of(tile, row as usize) != 0);
                let filled = tiles.iter().rfold(0, |bits, it| 2 * bits + is_filled(it));
                for index in set_bits(filled) {
                    let ([x, y, _], tile) = tiles[index as usize];
                    let cell = |bit| Cell::alive([first(x) + i64::from(bit), first(y) + row, 0]);
                    cells.extend(set_bits(row_of(tile, row as usize)).map(cell));
                }
            }
        }
    }

    /// Offers `wants` the cells of each tile that was just stepped, has exactly `count` cells and has
    /// empty neighbours. Removes the cells that it accepts.
    pub fn take_lone(&mut self, count: u32, mut wants: impl FnMut(&[Cell]) -> bool) {
        let mut lone = Vec::new();
        dispatch!(self.instruction_set.level(), _simd => self.find_lone(count, &mut lone));
        for (place, tile) in lone {
            let mut cells = Vec::with_capacity(count as usize);
            self.list(&[(place, tile)], &mut cells);
            if wants(&cells) {
                self.grid.edit(place).fill(Block::default());
                self.populations[self.grid.phase()] -= u64::from(count);
            }
        }
    }

    #[inline(always)]
    fn find_lone(&self, count: u32, lone: &mut Vec<(Position, TileId)>) {
        for &tile in self.grid.stepped() {
            let words = self.window(tile, self.grid.phase()).map(|block| block.0);
            let counts = words.as_flattened().iter().map(|it| u64::from(it.count_ones()));
            if counts.sum::<u64>() == u64::from(count) {
                let place = self.grid.place(tile);
                let around = Bounds::of_cell(place).grown([1, 1, 0]);
                if self.are_clear(around, Some(place)) {
                    lone.push((place, tile));
                }
            }
        }
    }

    /// Whether all the tiles that `region` touches are empty.
    pub fn is_clear(&self, region: Bounds) -> bool {
        let tile_of = |place: i64| (place + self.origin()).div_euclid(OWNED);
        let [min, max] = [region.min, region.max].map(|[x, y, _]| [tile_of(x), tile_of(y), 0]);
        self.are_clear(Bounds { min, max }, None)
    }

    /// Whether the tiles at all of `places` but one are empty.
    #[inline(always)]
    fn are_clear(&self, places: Bounds, except: Option<Position>) -> bool {
        let Some(extent) = self.grid.extent() else {
            return true;
        };
        let Bounds { min, max } = places.intersection(extent);
        for y in min[1]..max[1] + 1 {
            for x in min[0]..max[0] + 1 {
                if let Some(tile) = self.grid.find([x, y, 0])
                    && !are_empty(self.window(tile, self.grid.phase()))
                    && except != Some([x, y, 0])
                {
                    return false;
                }
            }
        }
        true
    }

    /// Advances by at most [`MARGIN`] generations, and returns how many tiles were stepped.
    pub fn advance(&mut self, generations: u64) -> u64 {
        // A tile that sleeps through steps of one length may change in steps of another.
        if self.stride != generations && self.stride != 0 {
            let cells = self.cells();
            self.clear();
            for cell in cells {
                self.add_row(cell.position, 1);
            }
        }
        self.stride = generations;
        let level = self.instruction_set.level();
        match (self.circuit.is_life, self.grid.phase()) {
            (true, 0) => dispatch!(level, simd => self.step_awake::<_, true, true>(simd)),
            (true, _) => dispatch!(level, simd => self.step_awake::<_, true, false>(simd)),
            (false, 0) => dispatch!(level, simd => self.step_awake::<_, false, true>(simd)),
            (false, _) => dispatch!(level, simd => self.step_awake::<_, false, false>(simd)),
        }
        self.grid.stepped().len() as u64
    }

    #[inline(always)]
    fn step_awake<S: Simd, const IS_LIFE: bool, const IS_FORWARD: bool>(&mut self, simd: S) {
        // The copy lets the compiler keep the circuit in registers while the tiles are written.
        let circuit = self.circuit;
        let mut gains = Wide::splat(simd, 0);
        let count = self.grid.begin_step();
        // Each generation waits for the previous one, so two windows take little longer than one.
        // An odd tile out is stepped twice, and changes nothing the second time.
        for pair in 0..count.div_ceil(2) {
            let (first_tiles, mut first) = self.gather::<S, IS_FORWARD>(simd, 2 * pair);
            let (second_tiles, mut second) =
                self.gather::<S, IS_FORWARD>(simd, (2 * pair + 1).min(count - 1));
            for _ in 0..self.stride {
                first = step::<S, IS_LIFE>(&circuit, first);
                second = step::<S, IS_LIFE>(&circuit, second);
            }
            self.commit::<S, IS_FORWARD>(first_tiles, first, &mut gains);
            self.commit::<S, IS_FORWARD>(second_tiles, second, &mut gains);
        }
        let population = &mut self.populations[usize::from(IS_FORWARD)];
        *population = population.wrapping_add(gains.reduce_sum());
    }

    /// The window of the step's tile at `index`, and the tiles that it shows.
    #[inline(always)]
    fn gather<S: Simd, const IS_FORWARD: bool>(
        &mut self,
        simd: S,
        index: usize,
    ) -> ([TileId; 4], Window<S>) {
        let phase = usize::from(!IS_FORWARD);
        let tiles = self.grid.corners(self.grid.stepped()[index], phase);
        let windows = tiles.map(|tile| self.window(tile, phase));
        (tiles, gather::<S, IS_FORWARD>(simd, windows))
    }

    #[inline(always)]
    fn commit<S: Simd, const IS_FORWARD: bool>(
        &mut self,
        tiles: [TileId; 4],
        window: Window<S>,
        gains: &mut Wide<S>,
    ) {
        let (windows, _) = self.grid.blocks.as_chunks_mut();
        let tile = &mut windows[2 * tiles[0] as usize + usize::from(IS_FORWARD)];
        let see_changes = commit::<S, IS_FORWARD>(window, tile, gains);
        self.grid.wake(tiles, see_changes);
    }

    #[inline(always)]
    fn window(&self, tile: TileId, phase: usize) -> &[Block; 2] {
        &self.grid.blocks.as_chunks().0[2 * tile as usize + phase]
    }
}
