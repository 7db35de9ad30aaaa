//! Steps the rows of a region, and packs the chunks that change.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::window::Window;
use crate::cells::Row;
use crate::{
    BitPlanes, Bounds, ChunkKey, ChunkView, Position, SIDE, Sheet, add, set_bits, subtract,
};

pub(super) trait RowRule {
    /// Returns the next states of the row that begins at `start`, which is at `index` in the
    /// window. Cells outside `columns` may be wrong.
    fn next(&self, window: &Window, start: Position, index: usize, columns: u64) -> [u8; SIDE];
}

/// The whole next generation of a chunk that changed.
#[derive(Clone)]
pub(super) struct ChangedChunk {
    pub key: ChunkKey,
    pub changes: Bounds,
    pub alive: Box<[Sheet]>,
    pub fade: Box<[Sheet]>,
}

#[inline(always)]
pub(super) fn step<S: Simd>(
    simd: S,
    planes: &BitPlanes,
    window: &Window,
    region: Bounds,
    rule: &impl RowRule,
) -> Vec<ChangedChunk> {
    let layout = &planes.layout;
    let mut results = Vec::new();
    let mut next = [u8x64::splat(simd, 0); SIDE];
    let mut changed = [0; SIDE];
    for key in layout.keys_covering(region) {
        let chunk = planes.chunk_at(key);
        let first = chunk.first_cell;
        let min = subtract(region.min, first).map(|place| place.max(0));
        let max =
            [0, 1, 2].map(|axis| (region.max[axis] - first[axis]).min(layout.sides[axis] - 1));
        let columns = u64::MAX << min[0] & u64::MAX >> (SIDE as i64 - 1 - max[0]);
        let mut result = None;
        for z in min[2]..=max[2] {
            // Testing each row as it is computed would often be mispredicted, so packing has its own loop.
            let mut changed_rows = 0;
            for y in min[1] as usize..max[1] as usize + 1 {
                let start = add(first, [0, y as i64, z]);
                let index = window.index(start);
                next[y] = u8x64::from_slice(simd, &rule.next(window, start, index, columns));
                let before = u8x64::from_slice(simd, window.row(index));
                changed[y] = !next[y].simd_eq(before).to_bitmask() & columns;
                changed_rows |= u64::from(changed[y] != 0) << y;
            }
            for y in set_bits(changed_rows).map(|y| y as usize) {
                let cell = add(first, [changed[y].ilog2().into(), y as i64, z]);
                let result = result.get_or_insert_with(|| ChangedChunk::copy_of(chunk, cell));
                let row = packed(next[y], layout.states);
                result.write(chunk, [y as i64, z], changed[y], &row);
            }
        }
        results.extend(result);
    }
    results
}

#[inline(always)]
fn packed<S: Simd>(states: u8x64<S>, state_count: u16) -> Row {
    if state_count == 2 {
        return Row::of_alive(!states.simd_eq(0).to_bitmask());
    }
    let mut planes = [0; 8];
    for (bit, plane) in planes
        .iter_mut()
        .enumerate()
        .take((state_count - 1).ilog2() as usize + 1)
    {
        *plane = !(states & 1_u8 << bit).simd_eq(0).to_bitmask();
    }
    Row::from_state_planes(planes, state_count)
}

impl ChangedChunk {
    fn copy_of(chunk: ChunkView, changed_cell: Position) -> Self {
        Self {
            key: chunk.key,
            changes: Bounds::of_cell(changed_cell),
            alive: chunk.stacks[0].into(),
            fade: chunk.stacks[1].into(),
        }
    }

    #[inline(always)]
    fn write(&mut self, chunk: ChunkView, [y, z]: [i64; 2], changed: u64, row: &Row) {
        self.changes = self.changes.union(Bounds {
            min: add(chunk.first_cell, [changed.trailing_zeros().into(), y, z]),
            max: add(chunk.first_cell, [changed.ilog2().into(), y, z]),
        });
        let stacks = [&mut *self.alive, &mut *self.fade];
        chunk
            .layout
            .change_row(stacks, [y as usize, z as usize], changed, row);
    }
}
