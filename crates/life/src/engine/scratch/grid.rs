//! An infinite grid of tiles, which sleep while nothing that they read changes.
//!
//! The grid is staggered. A forward step moves every tile's place a little up each axis, and the backward step that
//! follows moves it back. A tile therefore reads only the tiles at the corners of a square or cube, and not all those
//! around it. A tile has cells for both phases, and each step overwrites those of two steps ago.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;
use rustc_hash::FxHashMap;

use super::block::{Block, are_empty};
use crate::{Bounds, Position, add, set_bits};

pub type TileId = u32;

/// A tile that stays empty, and stands for every tile that has not been made.
const NOWHERE: TileId = 0;
/// A tile that is woken in place of those that may sleep, so that waking needs no branch. It is never stepped.
const DECOY: TileId = 1;
const FIRST_TILE: usize = 2;

/// Empty tiles are freed when the number of tiles has doubled, but not while there are fewer than this.
const MIN_TILES_TO_SWEEP: usize = 512;

/// For each phase, the tiles that a step from that phase reads. Bit n of an index stands for a move along axis n,
/// so the first is the tile itself. The same tiles read this one in the step after.
type Links<const CORNERS: usize> = [[TileId; CORNERS]; 2];

/// `CORNERS` is 4 in 2D, and 8 in 3D.
pub struct Grid<const CORNERS: usize> {
    /// The cells of each tile in phase 0, and then in phase 1.
    blocks: Vec<Block>,
    blocks_per_phase: usize,
    places: Vec<Position>,
    links: Vec<Links<CORNERS>>,
    /// The keys are places as tuples, which hash faster than arrays.
    tile_at: FxHashMap<(i64, i64, i64), TileId>,
    free: Vec<TileId>,
    tiles_at_next_sweep: usize,
    /// The box around the place of every tile so far.
    extent: Bounds,
    phase: usize,
    /// A byte for each tile, which is 1 if the tile is to be stepped next.
    is_awake: Vec<[u8; 64]>,
    /// A bit for each tile of the latest step.
    stepped: Vec<u64>,
    /// The tiles that were edited since the latest step. The step after next must overwrite the edits.
    edited: Vec<TileId>,
    /// The tiles that a step must wake but that have not been made, each as a corner of another tile.
    missing: Vec<(TileId, usize)>,
}

/// The parts of a grid that a step uses.
pub struct Step<'a, const CORNERS: usize> {
    blocks: &'a mut [Block],
    /// A bit for each tile that the step must overwrite.
    pub tiles: &'a [u64],
    links: &'a [Links<CORNERS>],
    is_awake: &'a mut [u8],
    missing: &'a mut Vec<(TileId, usize)>,
}

impl<const CORNERS: usize> Step<'_, CORNERS> {
    /// The tiles that `tile` reads in a step from `phase`.
    #[inline(always)]
    pub fn corners(&self, tile: TileId, phase: usize) -> [TileId; CORNERS] {
        self.links[tile as usize][phase]
    }

    /// The cells of `tiles` in `phase`. `BLOCKS` must be the grid's number of blocks for a phase.
    #[inline(always)]
    pub fn cells<const BLOCKS: usize>(
        &self,
        tiles: [TileId; CORNERS],
        phase: usize,
    ) -> [&[Block; BLOCKS]; CORNERS] {
        let (phases, _) = self.blocks.as_chunks::<BLOCKS>().0.as_chunks::<2>();
        let mut cells = [&phases[0][phase]; CORNERS];
        for corner in 0..CORNERS {
            cells[corner] = &phases[tiles[corner] as usize][phase];
        }
        cells
    }

    #[inline(always)]
    pub fn cells_mut<const BLOCKS: usize>(
        &mut self,
        tile: TileId,
        phase: usize,
    ) -> &mut [Block; BLOCKS] {
        let (phases, _) = self.blocks.as_chunks_mut::<BLOCKS>().0.as_chunks_mut::<2>();
        &mut phases[tile as usize][phase]
    }

    /// Wakes those of a tile's `corners` that see a change in it.
    #[inline(always)]
    pub fn wake(&mut self, corners: [TileId; CORNERS], see_change: [bool; CORNERS]) {
        for corner in 0..CORNERS {
            match std::hint::select_unpredictable(see_change[corner], corners[corner], DECOY) {
                NOWHERE if corner > 0 => note_missing(self.missing, corners[0], corner),
                tile => self.is_awake[tile as usize] = 1,
            }
        }
    }
}

#[cold]
#[inline(always)]
fn note_missing(missing: &mut Vec<(TileId, usize)>, tile: TileId, corner: usize) {
    missing.push((tile, corner));
}

/// The tiles in a set that has a bit for each.
#[inline(always)]
pub fn tiles_in(set: &[u64]) -> impl Iterator<Item = TileId> {
    let words = (0..).step_by(64).zip(set);
    words.flat_map(|(first, &bits)| set_bits(bits).map(move |bit| first + bit))
}

impl<const CORNERS: usize> Grid<CORNERS> {
    pub fn new(blocks_per_phase: usize) -> Self {
        Self {
            blocks: vec![Block::default(); FIRST_TILE * 2 * blocks_per_phase],
            blocks_per_phase,
            places: vec![[0; 3]; FIRST_TILE],
            links: vec![[[NOWHERE; CORNERS]; 2]; FIRST_TILE],
            tile_at: FxHashMap::default(),
            free: Vec::new(),
            tiles_at_next_sweep: MIN_TILES_TO_SWEEP,
            extent: Bounds::of_cell([0; 3]),
            phase: 0,
            is_awake: vec![[0; 64]],
            stepped: vec![0],
            edited: Vec::new(),
            missing: Vec::new(),
        }
    }

    pub fn clear(&mut self) {
        self.blocks.truncate(FIRST_TILE * 2 * self.blocks_per_phase);
        self.places.truncate(FIRST_TILE);
        self.links.truncate(FIRST_TILE);
        self.tile_at.clear();
        self.free.clear();
        self.tiles_at_next_sweep = MIN_TILES_TO_SWEEP;
        self.extent = Bounds::of_cell([0; 3]);
        self.phase = 0;
        self.is_awake.clear();
        self.is_awake.push([0; 64]);
        self.stepped.clear();
        self.stepped.push(0);
        self.edited.clear();
    }

    /// The phase that holds the present cells: 0 before a forward step, and 1 before a backward one.
    pub fn phase(&self) -> usize {
        self.phase
    }

    /// A box that holds the place of every tile.
    pub fn extent(&self) -> Bounds {
        self.extent
    }

    pub fn memory(&self) -> u64 {
        size_of_val(self.blocks.as_slice()) as u64
    }

    pub fn place(&self, tile: TileId) -> Position {
        self.places[tile as usize]
    }

    #[inline(always)]
    pub fn find(&self, place: Position) -> Option<TileId> {
        self.tile_at.get(&place.into()).copied()
    }

    /// A tile's present cells.
    #[inline(always)]
    pub fn cells(&self, tile: TileId) -> &[Block] {
        let first = (2 * tile as usize + self.phase) * self.blocks_per_phase;
        &self.blocks[first..][..self.blocks_per_phase]
    }

    /// Every tile, and some that are empty and have no place.
    pub fn tiles(&self) -> std::ops::Range<TileId> {
        FIRST_TILE as TileId..self.places.len() as TileId
    }

    /// A bit for each tile of the latest step.
    pub fn stepped(&self) -> &[u64] {
        &self.stepped
    }

    /// Lends the present cells of the tile at `place` to be changed, and wakes the tiles that read them.
    pub fn edit(&mut self, place: Position) -> &mut [Block] {
        let latest = self.edited.last().copied();
        let tile = latest
            .filter(|&it| self.place(it) == place)
            .unwrap_or_else(|| {
                let tile = self.tile(place);
                self.edited.push(tile);
                for corner in 0..CORNERS {
                    self.wake_reader(tile, corner);
                }
                tile
            });
        let first = (2 * tile as usize + self.phase) * self.blocks_per_phase;
        &mut self.blocks[first..][..self.blocks_per_phase]
    }

    /// Starts a step, which [`Self::end_step`] must end.
    #[inline(always)]
    pub fn begin_step<S: Simd>(&mut self, simd: S) -> Step<'_, CORNERS> {
        for (bits, bytes) in self.stepped.iter_mut().zip(&mut self.is_awake) {
            *bits = !u8x64::from_slice(simd, bytes).simd_eq(0).to_bitmask();
            *bytes = [0; 64];
        }
        self.stepped[0] &= u64::MAX << FIRST_TILE;
        let is_awake = self.is_awake.as_flattened_mut();
        while let Some(tile) = self.edited.pop() {
            is_awake[tile as usize] = 1;
        }
        Step {
            blocks: &mut self.blocks,
            tiles: &self.stepped,
            links: &self.links,
            is_awake,
            missing: &mut self.missing,
        }
    }

    #[inline(always)]
    pub fn end_step(&mut self) {
        self.phase ^= 1;
        if !self.missing.is_empty() {
            self.make_missing();
        }
    }

    fn make_missing(&mut self) {
        while let Some((tile, corner)) = self.missing.pop() {
            self.wake_reader(tile, corner);
        }
        if self.tile_at.len() >= self.tiles_at_next_sweep {
            self.sweep();
        }
    }

    /// Wakes one of the tiles that read `tile` in the next step, and makes it if it is missing.
    fn wake_reader(&mut self, tile: TileId, corner: usize) {
        let phase = 1 - self.phase;
        let reader = match self.links[tile as usize][phase][corner] {
            NOWHERE => self.tile(corner_of(self.place(tile), phase, corner)),
            reader => reader,
        };
        self.is_awake.as_flattened_mut()[reader as usize] = 1;
    }

    /// Returns the tile at `place`, and makes the tile if it is missing.
    fn tile(&mut self, place: Position) -> TileId {
        let new = self.free.last().copied().unwrap_or(self.tiles().end);
        let tile = *self.tile_at.entry(place.into()).or_insert(new);
        if tile != new {
            return tile;
        }
        if self.free.pop().is_none() {
            let blocks = self.blocks.len() + 2 * self.blocks_per_phase;
            self.blocks.resize(blocks, Block::default());
            self.places.push(place);
            self.links.push([[NOWHERE; CORNERS]; 2]);
            self.is_awake
                .resize(self.places.len().div_ceil(64), [0; 64]);
            self.stepped.resize(self.is_awake.len(), 0);
        }
        self.places[tile as usize] = place;
        self.extent = self.extent.union(Bounds::of_cell(place));
        let mut links = [[tile; CORNERS]; 2];
        for (phase, corners) in links.iter_mut().enumerate() {
            for (corner, other) in corners.iter_mut().enumerate().skip(1) {
                *other = self
                    .find(corner_of(place, phase, corner))
                    .unwrap_or(NOWHERE);
            }
        }
        self.links[tile as usize] = links;
        self.point_neighbours(tile, tile);
        tile
    }

    /// Sets the links that lead back to `tile`. The links of [`NOWHERE`] are written too, but are never read.
    fn point_neighbours(&mut self, tile: TileId, target: TileId) {
        for (phase, corners) in self.links[tile as usize].into_iter().enumerate() {
            for (corner, other) in corners.into_iter().enumerate() {
                self.links[other as usize][1 - phase][corner] = target;
            }
        }
    }

    /// Frees the tiles that are asleep and empty, such as those that a ship has left behind.
    fn sweep(&mut self) {
        let length = 2 * self.blocks_per_phase;
        for tile in self.tiles() {
            let index = tile as usize;
            let is_free = self.links[index][0][0] == NOWHERE;
            if !is_free
                && self.is_awake.as_flattened()[index] == 0
                && are_empty(&self.blocks[index * length..][..length])
            {
                self.point_neighbours(tile, NOWHERE);
                self.tile_at.remove(&self.places[index].into());
                self.free.push(tile);
            }
        }
        self.tiles_at_next_sweep = MIN_TILES_TO_SWEEP.max(2 * self.tile_at.len());
    }
}

/// The place of a tile that the tile at `place` reads in a step from `phase`.
#[inline]
fn corner_of(place: Position, phase: usize, corner: usize) -> Position {
    let direction = 1 - 2 * phase as i64;
    add(
        place,
        [0, 1, 2].map(|axis| (corner as i64 >> axis & 1) * direction),
    )
}
