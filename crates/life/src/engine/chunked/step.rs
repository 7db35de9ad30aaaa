//! Steps the awake chunks of one generation, all at once or in slices.

use rayon::prelude::*;

use super::Chunked;
use super::grid::{Chunk, Grid};
use super::kernel::{Changes, Halo};
use super::schedule::Task;
use crate::engine::plane_engine::PlaneEngine;
use crate::{Offset, Revision, Sheet, UniverseError, set_bits};

/// Empty chunks are freed this often, not at once, so that a flickering border does not remake them.
const GENERATIONS_PER_SWEEP: u64 = 32;

/// With fewer sheets than this, waking other threads costs more than it saves.
const MIN_PARALLEL_SHEETS: usize = 1024;

/// The number of chunks that are stepped before their changes are recorded.
const BATCH: usize = 16;

impl Chunked {
    /// Skips generations when every chunk sleeps, since the two buffers then hold every generation to come.
    pub(super) fn skip(&mut self, generations: u64) {
        self.sweep();
        if generations % 2 == 1 {
            self.grid.swap_buffers();
        }
    }

    /// Makes the missing chunks and queues the awake ones. No later part of a step can fail.
    pub(super) fn begin_step(&mut self) -> Result<(), UniverseError> {
        if self.extend_frontier().is_err() {
            self.sweep();
            self.extend_frontier()?;
        }
        self.schedule.begin_generation();
        Ok(())
    }

    /// Steps about `sheets` sheets, and returns how many were stepped.
    pub(super) fn continue_step(&mut self, generation: &mut u64, sheets: usize) -> usize {
        let layers = self.grid.planes.layout.layers();
        let mut queue = std::mem::take(&mut self.schedule.queue);
        let count = queue.len().min(sheets.div_ceil(layers));
        let parity = (*generation % 2) as usize;
        if count * layers >= MIN_PARALLEL_SHEETS && rayon::current_num_threads() > 1 {
            self.step_on_all_threads(parity, &queue[..count]);
        } else {
            self.step_on_this_thread(parity, &queue[..count]);
        }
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

    fn step_on_this_thread(&mut self, parity: usize, tasks: &[Task]) {
        // Recording a change branches on the kernel's result, so recording a batch later avoids
        // waiting for that result.
        for tasks in tasks.chunks(BATCH) {
            let mut changes = [Changes::INSIDE; BATCH];
            let Grid {
                planes,
                chunks,
                back,
                ..
            } = &mut self.grid;
            let kernel = &self.kernels[parity];
            for (&(id, rows), changes) in tasks.iter().zip(&mut changes) {
                let index = id as usize;
                *changes = kernel.step(
                    planes.instruction_set,
                    &halo(&planes.alive, &chunks[index], rows),
                    &mut back[index],
                    &mut planes.fade[index],
                );
            }
            for (&(id, _), changes) in tasks.iter().zip(changes) {
                self.schedule.note(&self.grid, id, changes);
            }
        }
    }

    fn step_on_all_threads(&mut self, parity: usize, tasks: &[Task]) {
        let kernel = &self.kernels[parity];
        let Grid {
            planes,
            chunks,
            back,
            ..
        } = &mut self.grid;
        let mut outputs = back.iter_mut().zip(&mut planes.fade);
        let mut passed = 0;
        let jobs: Vec<_> = tasks
            .iter()
            .filter_map(|&(id, rows)| {
                let output = outputs.nth((id - passed) as usize)?;
                passed = id + 1;
                Some((halo(&planes.alive, &chunks[id as usize], rows), output))
            })
            .collect();
        let step = |(halo, (back, fade)): (Halo, (&mut Box<_>, &mut Box<_>))| {
            kernel.step(planes.instruction_set, &halo, back, fade)
        };
        let changes: Vec<Changes> = jobs.into_par_iter().map(step).collect();
        for (&(id, _), changes) in tasks.iter().zip(changes) {
            self.schedule.note(&self.grid, id, changes);
        }
    }

    /// Makes the chunks that changes have reached. The call can be repeated after an error.
    fn extend_frontier(&mut self) -> Result<(), UniverseError> {
        while let Some(&(id, offsets)) = self.schedule.frontier.last() {
            let key = self.grid.chunks[id as usize].key;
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

    fn sweep(&mut self) {
        if self.keeps_empty_chunks {
            return;
        }
        for id in self.schedule.take_sleepers() {
            if self.grid.is_vacant(id) {
                self.grid.remove(id);
            }
        }
    }
}

#[inline(always)]
fn halo<'a>(blocks: &'a [Box<[Sheet]>], chunk: &'a Chunk, awake_rows: u64) -> Halo<'a> {
    Halo {
        blocks,
        around: &chunk.around,
        extent: chunk.extent,
        awake_rows,
    }
}
