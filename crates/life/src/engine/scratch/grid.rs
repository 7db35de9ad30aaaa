//! An infinite grid of tiles, which sleep while nothing that they read changes.
//!
//! The grid is staggered. A forward step moves every tile's place a little up each axis, and the backward step that
//! follows moves it back. A tile therefore reads only the tiles at the corners of a square or cube, and not all those
//! around it. A tile has cells for both phases, and each step overwrites those of two steps ago.

use rustc_hash::FxHashMap;

use super::block::{Block, are_empty};
use crate::{Bounds, Position, add};

pub type TileId = u32;

/// A tile that stays empty, and is never stepped.
const NOWHERE: TileId = 0;

/// Up to this many tiles keep their links when the grid is cleared, since the next pattern will need most of them.
const MAX_KEPT_TILES: usize = 20_000;

#[derive(Clone, Copy)]
struct Links<const CORNERS: usize> {
    /// For each phase, the tiles that a step from that phase reads. Bit n of an index stands for a move along axis n.
    /// The same tiles read this one in the step after.
    corners: [[TileId; CORNERS]; 2],
    is_linked: bool,
    is_used: bool,
}

impl<const CORNERS: usize> Links<CORNERS> {
    const NONE: Self = Self {
        corners: [[NOWHERE; CORNERS]; 2],
        is_linked: false,
        is_used: false,
    };
}

/// `CORNERS` is 4 in 2D, and 8 in 3D.
pub struct Grid<const CORNERS: usize> {
    /// The cells of each tile in phase 0, and then in phase 1.
    pub blocks: Vec<Block>,
    blocks_per_phase: usize,
    places: Vec<Position>,
    links: Vec<Links<CORNERS>>,
    tile_at: FxHashMap<Position, TileId>,
    /// The tiles that have been stepped or edited since the grid was cleared. All others are empty.
    used: Vec<TileId>,
    /// The box around the places of the used tiles.
    extent: Option<Bounds>,
    phase: usize,
    /// The tiles to step next are the first `awake_count`. The list has room for every tile.
    awake: Vec<TileId>,
    awake_count: usize,
    /// The tiles of the latest step are the first `stepped_count`.
    stepped: Vec<TileId>,
    stepped_count: usize,
    /// The tiles that were edited since the latest step. The step after next must overwrite the edits.
    edited: Vec<TileId>,
    /// For each tile, the value of `clock` when it was last woken.
    woken_at: Vec<u64>,
    clock: u64,
}

impl<const CORNERS: usize> Grid<CORNERS> {
    pub fn new(blocks_per_phase: usize) -> Self {
        Self {
            blocks: vec![Block::default(); 2 * blocks_per_phase],
            blocks_per_phase,
            places: vec![[0; 3]],
            links: vec![Links::NONE],
            tile_at: FxHashMap::default(),
            used: Vec::new(),
            extent: None,
            phase: 0,
            awake: vec![NOWHERE],
            awake_count: 0,
            stepped: vec![NOWHERE],
            stepped_count: 0,
            edited: Vec::new(),
            woken_at: vec![1],
            clock: 1,
        }
    }

    pub fn clear(&mut self) {
        if self.places.len() > MAX_KEPT_TILES {
            *self = Self::new(self.blocks_per_phase);
        }
        for tile in self.used.drain(..) {
            let length = 2 * self.blocks_per_phase;
            self.blocks[tile as usize * length..][..length].fill(Block::default());
            self.links[tile as usize].is_used = false;
        }
        self.extent = None;
        self.phase = 0;
        self.stepped_count = 0;
        self.edited.clear();
        self.empty_awake_list();
    }

    fn empty_awake_list(&mut self) {
        self.awake_count = 0;
        self.clock += 1;
        self.woken_at[NOWHERE as usize] = self.clock;
    }

    /// The phase that holds the present cells: 0 before a forward step, and 1 before a backward one.
    pub fn phase(&self) -> usize {
        self.phase
    }

    pub fn extent(&self) -> Option<Bounds> {
        self.extent
    }

    pub fn used_count(&self) -> usize {
        self.used.len()
    }

    pub fn place(&self, tile: TileId) -> Position {
        self.places[tile as usize]
    }

    pub fn find(&self, place: Position) -> Option<TileId> {
        self.tile_at.get(&place).copied()
    }

    /// The index of a tile's first block in `phase`.
    #[inline(always)]
    pub fn first_block(&self, tile: TileId, phase: usize) -> usize {
        (2 * tile as usize + phase) * self.blocks_per_phase
    }

    /// A tile's present cells.
    #[inline(always)]
    pub fn cells(&self, tile: TileId) -> &[Block] {
        &self.blocks[self.first_block(tile, self.phase)..][..self.blocks_per_phase]
    }

    /// The tiles that have cells, in no particular order.
    pub fn filled(&self) -> impl Iterator<Item = TileId> {
        let used = self.used.iter().copied();
        used.filter(|&tile| !are_empty(self.cells(tile)))
    }

    /// Lends the present cells of the tile at `place` to be changed, and wakes the tiles that read them.
    pub fn edit(&mut self, place: Position) -> &mut [Block] {
        let tile = self.tile(place);
        if self.edited.last() != Some(&tile) {
            self.edited.push(tile);
            let readers = self.corners(tile, 1 - self.phase);
            self.wake(readers, [true; CORNERS]);
        }
        let first = self.first_block(tile, self.phase);
        &mut self.blocks[first..][..self.blocks_per_phase]
    }

    /// Starts a step, and returns how many tiles it must overwrite. [`Self::stepped`] lists them.
    #[inline(always)]
    pub fn begin_step(&mut self) -> usize {
        std::mem::swap(&mut self.awake, &mut self.stepped);
        self.stepped_count = self.awake_count;
        self.empty_awake_list();
        while let Some(tile) = self.edited.pop() {
            self.wake([tile], [true]);
        }
        self.phase ^= 1;
        self.stepped_count
    }

    /// The tiles of the latest step.
    #[inline(always)]
    pub fn stepped(&self) -> &[TileId] {
        &self.stepped[..self.stepped_count]
    }

    /// The tiles that `tile` reads in a step from `phase`. The first is `tile` itself.
    #[inline(always)]
    pub fn corners(&mut self, tile: TileId, phase: usize) -> [TileId; CORNERS] {
        if !self.links[tile as usize].is_used {
            self.begin_using(tile);
        }
        self.links[tile as usize].corners[phase]
    }

    /// Wakes the chosen `tiles` for the next step. The choice cannot be predicted, so nothing branches on it.
    #[inline(always)]
    pub fn wake<const N: usize>(&mut self, tiles: [TileId; N], are_chosen: [bool; N]) {
        let (awake, woken_at) = (self.awake.as_mut_slice(), self.woken_at.as_mut_slice());
        let (mut count, clock) = (self.awake_count, self.clock);
        for index in 0..N {
            let tile = std::hint::select_unpredictable(are_chosen[index], tiles[index], NOWHERE);
            awake[count] = tile;
            count += usize::from(std::mem::replace(&mut woken_at[tile as usize], clock) != clock);
        }
        self.awake_count = count;
    }

    #[inline(never)]
    fn begin_using(&mut self, tile: TileId) {
        let place = self.place(tile);
        if !self.links[tile as usize].is_linked {
            self.links[tile as usize].corners = [1, -1].map(|direction| {
                std::array::from_fn(|corner| {
                    let offset = [0, 1, 2].map(|axis| (corner as i64 >> axis & 1) * direction);
                    self.tile(add(place, offset))
                })
            });
            self.links[tile as usize].is_linked = true;
        }
        self.links[tile as usize].is_used = true;
        self.used.push(tile);
        let place = Bounds::of_cell(place);
        self.extent = Some(self.extent.map_or(place, |extent| extent.union(place)));
    }

    /// Returns the tile at `place`, and makes the tile if it is missing.
    fn tile(&mut self, place: Position) -> TileId {
        *self.tile_at.entry(place).or_insert_with(|| {
            let blocks = self.blocks.len() + 2 * self.blocks_per_phase;
            self.blocks.resize(blocks, Block::default());
            self.places.push(place);
            self.links.push(Links::NONE);
            self.awake.push(NOWHERE);
            self.stepped.push(NOWHERE);
            self.woken_at.push(0);
            self.places.len() as TileId - 1
        })
    }
}
