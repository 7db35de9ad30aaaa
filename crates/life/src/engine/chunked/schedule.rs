//! Tracks which chunks need stepping.
//!
//! A chunk sleeps while its back buffer already holds its next generation, which is true until the chunk or a neighbour
//! reports a change that reaches it. A missing chunk is asleep too. Rows sleep in the same way.
//!
//! In a crowded 2D world, tracking costs more than sleep saves. Every chunk is then stepped, and most are tracked only
//! now and then, to see whether the world is still crowded.

use fixedbitset::FixedBitSet;

use super::grid::Grid;
use super::kernel::{Changes, Task, Tracked};
use crate::SIDE;
use crate::cells::ChunkId;

/// The time that it takes to schedule and track a 2D chunk, and to step all of one untracked, in tracked rows.
const TRACKING_ROWS: usize = 64;
const UNTRACKED_ROWS: usize = 64;

#[derive(Clone, Default)]
pub(super) struct Schedule {
    /// Every chunk of the world.
    existing: FixedBitSet,
    /// A task for every chunk, or nothing if the chunks have changed since the last crowded generation.
    crowd: Vec<Task>,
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
    /// The chunks that are tracked in the generation being stepped, or else in the last one.
    pub tracked: Tracked,
}

impl Schedule {
    pub fn remove(&mut self, chunk: ChunkId) {
        self.crowd.clear();
        self.existing.remove(chunk as usize);
    }

    pub fn add(&mut self, chunk: ChunkId) {
        self.crowd.clear();
        self.existing.grow_and_insert(chunk as usize);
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
        let Changes { rows, faces } = changes;
        let rows_by_y = [
            u64::from(faces[2]) << chunk.extent.last_before[1],
            rows << 1 | rows | rows >> 1,
            u64::from(faces[3]),
        ];
        let mut offsets = reach & chunk.present;
        while offsets != 0 {
            let offset = offsets.trailing_zeros() as usize;
            offsets &= offsets - 1;
            self.wake(chunk.around[offset], rows_by_y[offset / 3 % 3]);
        }
        self.note_frontier(id, reach & chunk.absent);
    }

    #[inline(always)]
    fn note_frontier(&mut self, id: ChunkId, missing: u32) {
        if missing != 0 {
            match self.frontier.last_mut() {
                Some((last, offsets)) if *last == id => *offsets |= missing,
                _ => self.frontier.push((id, missing)),
            }
        }
    }

    #[inline]
    pub fn note_all(&mut self, grid: &Grid, tasks: &[Task], changes: &[Changes]) {
        let changed = tasks
            .iter()
            .zip(changes)
            .filter(|(_, changes)| changes.rows != 0);
        match self.tracked {
            Tracked::All => changed.for_each(|(&(id, _), &changes)| self.note(grid, id, changes)),
            Tracked::Frontier => changed.for_each(|(&(id, _), changes)| {
                self.note_frontier(id, changes.reach() & grid.chunks[id as usize].absent);
            }),
            Tracked::None => {}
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

    pub fn awake_count(&self) -> usize {
        self.awake.count_ones(..)
    }

    /// Whether stepping every chunk of a 2D world untracked would be quicker than stepping the awake rows.
    pub fn is_crowded(&self, grid: &Grid) -> bool {
        let is_full = grid.is_full();
        let untracked = self
            .awake
            .ones()
            .filter(|&chunk| is_full || grid.chunks[chunk].absent == 0);
        let saving = |chunk: usize| {
            let rows = self.awake_rows[chunk];
            SIDE.saturating_sub((rows.leading_zeros() + rows.trailing_zeros()) as usize)
                + TRACKING_ROWS
        };
        untracked.map(saving).sum::<usize>() >= UNTRACKED_ROWS * grid.planes.chunk_count()
    }

    /// Forgets what is awake, and returns every chunk. The caller must step them all twice or more, and note the
    /// changes of the last step.
    pub fn begin_wavefront(&mut self) -> impl Iterator<Item = ChunkId> {
        self.stepped.union_with(&self.existing);
        self.awake.clear();
        self.edited.clear();
        self.frontier.clear();
        self.existing.ones().map(|chunk| chunk as ChunkId)
    }

    /// Queues every chunk, and keeps them all awake. The chunks on the frontier must already have been made.
    pub fn begin_crowded_generation(&mut self, tracked: Tracked) {
        self.tracked = tracked;
        self.awake.clone_from(&self.existing);
        self.edited.clear();
        if self.crowd.is_empty() {
            self.crowd.extend(
                self.existing
                    .ones()
                    .map(|chunk| (chunk as ChunkId, u64::MAX)),
            );
        }
        self.queue.extend_from_slice(&self.crowd);
    }

    /// Queues the chunks that are awake. The chunks on the frontier must already have been made.
    pub fn begin_generation(&mut self) {
        if std::mem::take(&mut self.tracked) != Tracked::All {
            for chunk in self.awake.ones() {
                self.awake_rows[chunk] = u64::MAX;
            }
        }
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
