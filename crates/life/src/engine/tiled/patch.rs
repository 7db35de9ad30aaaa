//! The difference between a region's cells and their next generation, which waits until every region is stepped.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::changes::Changes;
use super::strips::{OCTET, Strips, lanes_within, load, store};
use super::window::{Window, place_in_chunk};
use crate::cells::{ChunkId, NOWHERE};
use crate::{BitPlanes, Bounds, ChunkKey, Revision, SIDE, Sheet, UniverseError, subtract};

/// A patch keeps memory for this many flips however few it needs.
const MIN_KEPT_FLIPS: usize = 32;

#[derive(Clone, Default)]
pub(super) struct Patch {
    chunks: Vec<ChangedChunk>,
    /// The flips of every chunk, in the order of `chunks`.
    flips: Vec<Flip>,
}

#[derive(Clone)]
struct ChangedChunk {
    key: ChunkKey,
    /// [`NOWHERE`] for a chunk that does not exist yet.
    id: ChunkId,
    changes: Bounds,
    flip_count: usize,
}

/// The bits that change in eight rows of one of a chunk's stacks.
#[derive(Clone)]
struct Flip {
    stack: u32,
    first_row: u32,
    bits: [u64; OCTET],
}

impl Patch {
    pub fn new_chunks(&self) -> u64 {
        self.chunks.iter().filter(|it| it.id == NOWHERE).count() as u64
    }

    /// Makes this the patch that gives the window's region the cells of `next`.
    #[inline(always)]
    pub fn compare<S: Simd>(
        &mut self,
        simd: S,
        planes: &BitPlanes,
        window: &Window,
        next: &Strips,
    ) {
        self.chunks.clear();
        self.flips.clear();
        let Bounds { min, max } = planes.layout.key_bounds(window.region);
        for z in min[2]..max[2] + 1 {
            for y in min[1]..max[1] + 1 {
                for x in min[0]..max[0] + 1 {
                    self.compare_chunk(simd, ChunkKey([x, y, z]), planes, window, next);
                }
            }
        }
        if self.flips.capacity() > MIN_KEPT_FLIPS + 4 * self.flips.len() {
            self.flips.shrink_to(MIN_KEPT_FLIPS + self.flips.len());
        }
    }

    #[inline(always)]
    fn compare_chunk<S: Simd>(
        &mut self,
        simd: S,
        key: ChunkKey,
        planes: &BitPlanes,
        window: &Window,
        next: &Strips,
    ) {
        let layout = &planes.layout;
        let id = planes.find(key).unwrap_or(NOWHERE);
        let stacks = [&planes.alive, &planes.fade].map(|all| Sheet::rows_of(&all[id as usize]));
        let first_cell = layout.first_cell(key);
        let corner = subtract(window.region.min, first_cell);
        let far_corner = subtract(window.region.max, first_cell);
        let min = corner.map(|place| place.max(0) as usize);
        let max = [0, 1, 2].map(|axis| far_corner[axis].min(layout.sides[axis] - 1) as usize);
        let height = max[1] + 1 - min[1];
        let inside = u64::MAX << min[0] & u64::MAX >> (SIDE - 1 - max[0]);
        let columns = next.columns_from(-corner[0]);
        let flips_before = self.flips.len();
        let mut changed_columns = u64x8::splat(simd, 0);
        let mut changed_rows = 0_u64;
        let mut changed_layers = 0_u64;
        for z in min[2]..max[2] + 1 {
            let in_region = |axis: usize, place: usize| (place as i64 - corner[axis]) as usize;
            let row_in_next = window.row(in_region(1, min[1]), in_region(2, z));
            for plane in 0..next.planes {
                let (stack, layer) = place_in_chunk(layout, plane, z);
                let first = layer + min[1];
                let start = (plane * next.stride + row_in_next) as isize;
                for octet in first / OCTET..(first + height).div_ceil(OCTET) {
                    let row = (octet * OCTET) as isize - first as isize;
                    let before = load(simd, stacks[stack], octet * OCTET);
                    let bits = (columns.octet(simd, start + row) ^ before)
                        & (lanes_within(simd, row, height) & inside);
                    let rows = bits.simd_eq(0).to_bitmask() ^ 0xFF;
                    if rows != 0 {
                        changed_columns |= bits;
                        changed_rows |= rows.rotate_left((min[1] as isize + row) as u32);
                        changed_layers |= 1 << z;
                        self.flips.push(Flip {
                            stack: stack as u32,
                            first_row: (octet * OCTET) as u32,
                            bits: bits.into(),
                        });
                    }
                }
            }
        }
        let changed_columns = changed_columns.iter().fold(0, |all, row| all | row);
        let masks = [changed_columns, changed_rows, changed_layers];
        if let Some(changes) = Bounds::from_axis_masks(first_cell, masks) {
            self.chunks.push(ChangedChunk {
                key,
                id,
                changes,
                flip_count: self.flips.len() - flips_before,
            });
        }
    }

    /// Changes the cells, notes the changes, and leaves the patch empty.
    #[inline(always)]
    pub fn apply<S: Simd>(
        &mut self,
        simd: S,
        planes: &mut BitPlanes,
        changes: &mut Changes,
    ) -> Result<(), UniverseError> {
        let mut flips = self.flips.iter();
        for chunk in &self.chunks {
            let id = match chunk.id {
                NOWHERE => planes.add_chunk(chunk.key)?,
                id => id,
            };
            let index = id as usize;
            planes.revisions[index] = Revision::fresh();
            let mut changed_cells = changes.note(id, chunk.changes);
            let stacks = [&mut planes.alive, &mut planes.fade];
            let stacks = stacks.map(|all| Sheet::rows_of_mut(&mut all[index]));
            for flip in flips.by_ref().take(chunk.flip_count) {
                let bits = u64x8::from_slice(simd, &flip.bits);
                let rows = &mut *stacks[flip.stack as usize];
                let first = flip.first_row as usize;
                store(load(simd, rows, first) ^ bits, rows, first);
                if let Some(Sheet(rows)) = &mut changed_cells {
                    store(load(simd, rows, first % SIDE) | bits, rows, first % SIDE);
                }
            }
        }
        self.chunks.clear();
        self.flips.clear();
        Ok(())
    }
}
