//! Tracks which chunks need stepping.
//!
//! A chunk sleeps while its back buffer already holds its next generation, which is true until the chunk or a neighbour
//! reports a change that reaches it. A missing chunk is asleep too. Rows sleep in the same way.

use fixedbitset::FixedBitSet;

use super::grid::Grid;
use super::kernel::Changes;
use crate::cells::ChunkId;

/// A chunk, and a bit for each of its rows that is awake.
pub(super) type Task = (ChunkId, u64);

#[derive(Clone, Default)]
pub(super) struct Schedule {
    /// Chunks to step in the coming generation.
    awake: FixedBitSet,
    /// For each chunk, a bit for each row to step in the coming generation.
    awake_rows: Vec<u64>,
    /// Chunks that need new neighbours before the next step, each with a bit for every missing offset.
    pub frontier: Vec<(ChunkId, u32)>,
    /// An edited chunk does not follow from its back buffer, so it needs two steps before it can sleep.
    edited: FixedBitSet,
    /// The chunks stepped since the last sweep. No other chunk can have become empty.
    stepped: FixedBitSet,
    /// The tasks that remain in the generation being stepped, in memory order.
    pub queue: Vec<Task>,
}

impl Schedule {
    pub fn make_room(&mut self, chunk: ChunkId) {
        for set in [&mut self.awake, &mut self.edited, &mut self.stepped] {
            set.grow(chunk as usize + 1);
        }
        self.awake_rows
            .resize(self.awake_rows.len().max(chunk as usize + 1), 0);
    }

    #[inline]
    pub fn wake(&mut self, chunk: ChunkId, rows: u64) {
        self.awake.insert(chunk as usize);
        self.awake_rows[chunk as usize] |= rows;
    }

    #[inline]
    pub fn note(&mut self, grid: &Grid, id: ChunkId, changes: Changes) {
        let chunk = &grid.chunks[id as usize];
        let reach = changes.reach();
        let last_before = chunk.extent.last_before[1];
        let last = chunk.extent.sides[1] - 1;
        let rows_by_y = [
            changes.rows.map(|rows| (rows & 1) << last_before),
            changes.rows.map(|rows| rows << 1 | rows | rows >> 1),
            changes.rows.map(|rows| rows >> last & 1),
        ];
        let mut offsets = reach & chunk.present;
        while offsets != 0 {
            let offset = offsets.trailing_zeros() as usize;
            offsets &= offsets - 1;
            let rows = rows_by_y.as_flattened()[offset % 9];
            if rows != 0 {
                self.wake(chunk.around[offset], rows);
            }
        }
        if reach & chunk.absent != 0 {
            match self.frontier.last_mut() {
                Some((last, offsets)) if *last == id => *offsets |= reach & chunk.absent,
                _ => self.frontier.push((id, reach & chunk.absent)),
            }
        }
    }

    pub fn note_edit(&mut self, grid: &Grid, chunk: ChunkId, changes: Changes) {
        self.edited.insert(chunk as usize);
        self.note(grid, chunk, changes);
    }

    /// Whether every chunk sleeps, so that the world repeats with a period of 1 or 2.
    pub fn is_quiet(&self) -> bool {
        self.queue.is_empty() && self.awake.is_clear()
    }

    /// Queues the chunks that are awake. The chunks on the frontier must already have been made.
    pub fn begin_generation(&mut self) {
        self.stepped.union_with(&self.awake);
        for chunk in self.awake.ones() {
            self.queue.push((
                chunk as ChunkId,
                std::mem::take(&mut self.awake_rows[chunk]),
            ));
        }
        self.awake.clear();
        std::mem::swap(&mut self.awake, &mut self.edited);
        for chunk in self.awake.ones() {
            self.awake_rows[chunk] = u64::MAX;
        }
    }

    /// Returns the chunks that have fallen asleep since the last call.
    pub fn take_sleepers(&mut self) -> Vec<ChunkId> {
        let sleepers = self
            .stepped
            .difference(&self.awake)
            .map(|chunk| chunk as ChunkId)
            .collect();
        self.stepped.clone_from(&self.awake);
        sleepers
    }
}
