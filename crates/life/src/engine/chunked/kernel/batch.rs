//! A few chunks that one call of the kernel steps.

use std::ops::Range;

use super::changes::Changes;
use super::halo::Halo;
use crate::Sheet;
use crate::cells::ChunkId;
use crate::engine::chunked::chunk::Chunk;

/// A chunk, and a bit for each of its rows that is awake.
pub type Task = (ChunkId, u64);

/// The chunks whose changes the schedule needs. The kernel may report no changes for the others.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tracked {
    #[default]
    All,
    /// The chunks that have a missing neighbour.
    Frontier,
    None,
}

pub struct Batch<'a> {
    /// The chunks to step, in the order of their IDs.
    pub tasks: &'a [Task],
    /// The layers to step in each chunk. The range may go past the chunk's last layer.
    pub layers: Range<usize>,
    pub tracked: Tracked,
    pub alive: &'a [Box<[Sheet]>],
    pub chunks: &'a [Chunk],
    /// The ID of the first chunk in `back` and `fade`. Threads hold separate parts of those.
    pub first: usize,
    pub back: &'a mut [Box<[Sheet]>],
    pub fade: &'a mut [Box<[Sheet]>],
    /// Receives the changes of each task.
    pub changes: &'a mut [Changes],
}

impl Batch<'_> {
    /// Calls `step` with each chunk's halo, back buffer and fade planes.
    #[inline(always)]
    pub(super) fn for_each(
        self,
        mut step: impl FnMut(&Halo, &mut [Sheet], &mut [Sheet]) -> Changes,
    ) {
        for (&(id, awake_rows), changes) in self.tasks.iter().zip(self.changes) {
            let chunk = &self.chunks[id as usize];
            let halo = Halo {
                blocks: self.alive,
                around: &chunk.around,
                extent: chunk.extent,
                awake_rows,
                is_tracked: match self.tracked {
                    Tracked::All => true,
                    Tracked::Frontier => chunk.absent != 0,
                    Tracked::None => false,
                },
            };
            let index = id as usize - self.first;
            *changes = step(&halo, &mut self.back[index], &mut self.fade[index]);
        }
    }
}
