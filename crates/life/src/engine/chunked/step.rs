//! Steps the awake chunks of one generation, all at once or in slices.

use super::Chunked;
use super::kernel::Tracked;
use super::pass::Pass;
use super::seams::Seam;
use crate::cells::ChunkId;
use crate::engine::plane_engine::PlaneEngine;
use crate::{Offset, Revision, UniverseError, set_bits};

/// Empty chunks are freed this often, not at once, so that a flickering border does not remake them.
const GENERATIONS_PER_SWEEP: u64 = 32;

/// A crowded world is tracked in the last of this many generations. The number divides [`GENERATIONS_PER_SWEEP`], so a
/// sweep knows which chunks sleep.
const GENERATIONS_PER_CHECK: u64 = 32;

impl Chunked {
    /// Skips generations when every chunk sleeps, since the two buffers then hold every generation to come.
    pub(super) fn skip(&mut self, generations: u64) {
        self.sweep();
        if generations % 2 == 1 {
            self.grid.swap_buffers();
        }
    }

    /// Makes the missing chunks and queues the awake ones. No later part of a step can fail.
    pub(super) fn begin_step(&mut self, generation: u64) -> Result<(), UniverseError> {
        if self.extend_frontier().is_err() {
            self.sweep();
            self.extend_frontier()?;
        }
        let is_crowded = match generation % GENERATIONS_PER_CHECK {
            0 => self.kernels[0].gains_untracked() && self.schedule.is_crowded(&self.grid),
            phase => phase + 1 < GENERATIONS_PER_CHECK && self.schedule.tracked != Tracked::All,
        };
        if !is_crowded {
            self.schedule.begin_generation();
        } else if self.grid.is_full() {
            self.schedule.begin_crowded_generation(Tracked::None);
        } else {
            self.schedule.begin_crowded_generation(Tracked::Frontier);
        }
        Ok(())
    }

    /// Steps about `sheets` sheets, and returns how many were stepped.
    pub(super) fn continue_step(&mut self, generation: &mut u64, sheets: usize) -> usize {
        let layers = self.grid.planes.layout.layers();
        let mut queue = std::mem::take(&mut self.schedule.queue);
        let count = queue.len().min(sheets.div_ceil(layers));
        let count = self.grid.fill_ghosts(&queue[..count]);
        let pass = Pass {
            kernel: &self.kernels[(*generation % 2) as usize],
            tasks: &queue[..count],
            layers: 0..layers,
            tracked: self.schedule.tracked,
            is_backward: *generation % 2 == 1,
        };
        pass.run(&mut self.grid, &mut self.changes, |grid, tasks, changes| {
            self.schedule.note_all(grid, tasks, changes);
        });
        let revision = Revision::fresh();
        for (id, _) in queue.drain(..count) {
            self.grid.back_revisions[id as usize] = revision;
        }
        self.schedule.queue = queue;
        if !self.is_mid_step() {
            self.grid.swap_buffers();
            *generation += 1;
            if generation.is_multiple_of(GENERATIONS_PER_SWEEP) {
                self.sweep();
            }
        }
        count * layers
    }

    /// Makes the chunks that changes have reached. The call can be repeated after an error.
    fn extend_frontier(&mut self) -> Result<(), UniverseError> {
        while let Some(&(id, offsets)) = self.schedule.frontier.last() {
            let key = self.grid.chunks[id as usize].key;
            for index in 0..self.grid.chunks[id as usize].seams.len() {
                self.wake_across_seam(id, index, offsets)?;
            }
            for index in set_bits(offsets.into()) {
                let offset = Offset::from_index(index as usize);
                if let Some(key) = self.grid.planes.layout.neighbour(key, offset) {
                    let neighbour = self.chunk_at(key)?;
                    self.schedule.wake(neighbour, u64::MAX);
                }
            }
            self.schedule.frontier.pop();
        }
        Ok(())
    }

    /// Wakes the cells beyond one of a chunk's seams, if the seam is at one of `offsets`.
    fn wake_across_seam(
        &mut self,
        id: ChunkId,
        seam: usize,
        offsets: u32,
    ) -> Result<(), UniverseError> {
        let Seam { offset, ref runs } = self.grid.chunks[id as usize].seams[seam];
        if offsets >> offset.index() & 1 == 1 {
            for index in 0..runs.len() {
                let run = self.grid.chunks[id as usize].seams[seam].runs[index];
                let source = self.chunk_at(run.source)?;
                self.schedule.wake(source, run.rows());
            }
        }
        Ok(())
    }

    fn sweep(&mut self) {
        if self.keeps_empty_chunks {
            return;
        }
        for id in self.schedule.take_sleepers() {
            if self.grid.is_vacant(id) {
                self.grid.remove(id);
                self.schedule.remove(id);
            }
        }
    }
}
