//! A 2D two-state world of small tiles.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::block::{Block, Wide, are_empty};
use super::grid::{Grid, Step, TileId, tiles_in};
use super::window::{MARGIN, OWNED, commit, filled_rows, gather, locate_row, row_of, step};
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
        let mut tiles = Vec::with_capacity(self.grid.tiles().len());
        for tile in self.grid.tiles() {
            if !are_empty(self.window(tile)) {
                tiles.push((self.grid.place(tile), self.window(tile)));
            }
        }
        tiles.sort_unstable_by_key(|&([x, y, _], _)| (y, x));
        let mut filled = Vec::new();
        for band in tiles.chunk_by(|a, b| a.0[1] == b.0[1]) {
            filled.clear();
            filled.extend(band.iter().map(|(_, window)| filled_rows(window)));
            for row in set_bits(filled.iter().fold(0, |all, rows| all | rows)) {
                for (&(place, window), _) in
                    (band.iter().zip(&filled)).filter(|(_, rows)| *rows >> row & 1 == 1)
                {
                    self.list_row(place, window, row, |cell| cells.push(cell));
                }
            }
        }
    }

    #[inline(always)]
    fn list_row(&self, place: Position, window: &[Block; 2], row: u32, mut add: impl FnMut(Cell)) {
        let [left, top, _] = place.map(|it| it * OWNED - self.origin() - MARGIN);
        for column in set_bits(row_of(window, row as usize)) {
            add(Cell::alive([
                left + i64::from(column),
                top + i64::from(row),
                0,
            ]));
        }
    }

    /// Offers `wants` the cells of each tile that was just stepped, has exactly `N` cells, and is the only
    /// tile with cells within `distance` of the first. Removes the cells that it accepts.
    pub fn take_lone<const N: usize>(
        &mut self,
        distance: i64,
        mut wants: impl FnMut([Position; N]) -> bool,
    ) {
        let mut lone = Vec::new();
        dispatch!(self.instruction_set.level(), simd => self.find_lone(simd, distance, &mut lone));
        for (place, cells) in lone {
            if wants(cells) {
                self.grid.edit(place).fill(Block::default());
                self.populations[self.grid.phase()] -= N as u64;
            }
        }
    }

    #[inline(always)]
    fn find_lone<S: Simd, const N: usize>(
        &self,
        simd: S,
        distance: i64,
        lone: &mut Vec<(Position, [Position; N])>,
    ) {
        for tile in tiles_in(self.grid.stepped()) {
            let window @ [even, odd] = self.window(tile);
            let counts = even.wide(simd).count_ones() + odd.wide(simd).count_ones();
            if counts.reduce_sum() != N as u64 {
                continue;
            }
            let place = self.grid.place(tile);
            let mut cells = [[0; 3]; N];
            let mut slots = cells.iter_mut();
            for row in set_bits(filled_rows(window)) {
                self.list_row(place, window, row, |cell| {
                    if let Some(slot) = slots.next() {
                        *slot = cell.position;
                    }
                });
            }
            if self.is_clear_except(Bounds::near(cells[0], distance), Some(tile)) {
                lone.push((place, cells));
            }
        }
    }

    /// Whether all the tiles that `region` touches are empty.
    pub fn is_clear(&self, region: Bounds) -> bool {
        self.is_clear_except(region, None)
    }

    #[inline(always)]
    fn is_clear_except(&self, region: Bounds, except: Option<TileId>) -> bool {
        let tile_of = |place: i64| (place + self.origin()).div_euclid(OWNED);
        let [min, max] = [region.min, region.max].map(|[x, y, _]| [tile_of(x), tile_of(y), 0]);
        let Bounds { min, max } = self.grid.extent().intersection(Bounds { min, max });
        for y in min[1]..max[1] + 1 {
            for x in min[0]..max[0] + 1 {
                if let Some(tile) = self.grid.find([x, y, 0])
                    && !are_empty(self.window(tile))
                    && except != Some(tile)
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
    }

    #[inline(always)]
    fn step_awake<S: Simd, const IS_LIFE: bool, const IS_FORWARD: bool>(&mut self, simd: S) -> u64 {
        // The copy lets the compiler keep the circuit in registers while the tiles are written.
        let (circuit, stride) = (self.circuit, self.stride);
        let mut gains = Wide::splat(simd, 0);
        let mut count = 0;
        let mut grid = self.grid.begin_step(simd);
        for (first_tile, &(mut bits)) in (0..).step_by(64).zip(grid.tiles) {
            let in_word = bits.count_ones();
            count += u64::from(in_word);
            let mut take = || {
                let tile = first_tile + bits.trailing_zeros();
                bits &= bits - 1;
                tile
            };
            let mut left = in_word;
            while left >= 3 {
                let tiles = [take(), take(), take()];
                step_tiles::<S, IS_LIFE, IS_FORWARD, 3>(
                    &mut grid, &circuit, stride, tiles, &mut gains,
                );
                left -= 3;
            }
            if left == 2 {
                step_tiles::<S, IS_LIFE, IS_FORWARD, 2>(
                    &mut grid,
                    &circuit,
                    stride,
                    [take(), take()],
                    &mut gains,
                );
            } else if left == 1 {
                step_tiles::<S, IS_LIFE, IS_FORWARD, 1>(
                    &mut grid,
                    &circuit,
                    stride,
                    [take()],
                    &mut gains,
                );
            }
        }
        self.grid.end_step();
        let population = &mut self.populations[usize::from(IS_FORWARD)];
        *population = population.wrapping_add(gains.reduce_sum());
        count
    }

    /// A tile's present cells.
    #[inline(always)]
    fn window(&self, tile: TileId) -> &[Block; 2] {
        &self.grid.cells(tile).as_chunks().0[0]
    }
}

/// Steps several tiles at once. Each generation waits for the previous one, so that takes little longer than one.
#[inline(always)]
fn step_tiles<S: Simd, const IS_LIFE: bool, const IS_FORWARD: bool, const N: usize>(
    grid: &mut Step<4>,
    circuit: &TotalisticCircuit,
    generations: u64,
    tiles: [TileId; N],
    gains: &mut Wide<S>,
) {
    let (before, after) = (usize::from(!IS_FORWARD), usize::from(IS_FORWARD));
    let mut windows = [[*gains; 2]; N];
    for (window, tile) in windows.iter_mut().zip(tiles) {
        let sources = grid.cells(grid.corners(tile, before), before);
        *window = gather::<S, IS_FORWARD>(gains.simd, sources);
    }
    for _ in 0..generations {
        for window in &mut windows {
            *window = step::<S, IS_LIFE>(circuit, *window);
        }
    }
    let mut see_change = [[false; 4]; N];
    for index in 0..N {
        let tile = grid.cells_mut(tiles[index], after);
        see_change[index] = commit::<S, IS_FORWARD>(windows[index], tile, gains);
    }
    for index in 0..N {
        grid.wake(grid.corners(tiles[index], before), see_change[index]);
    }
}
