//! Steps a list of chunks in batches, on one thread or on all.

use std::ops::Range;

use rayon::prelude::*;

use super::grid::Grid;
use super::kernel::{Batch, Changes, Kernel, Task, Tracked};

/// With fewer sheets than this, waking other threads costs more than it saves.
const MIN_PARALLEL_SHEETS: usize = 1024;

/// The number of sheets in a batch. Noting a change branches on the kernel's result, so noting a batch later avoids
/// waiting for that result.
const BATCH_SHEETS: usize = 64;

pub(super) struct Pass<'a> {
    pub kernel: &'a Kernel,
    /// The chunks to step, in the order of their IDs.
    pub tasks: &'a [Task],
    pub layers: Range<usize>,
    pub tracked: Tracked,
    /// Whether to take the last batch first. Passes that alternate begin with what is still in the cache.
    pub is_backward: bool,
}

impl Pass<'_> {
    /// Steps the chunks, and gives their changes to `note`. `changes` is only a buffer.
    #[inline]
    pub fn run(
        &self,
        grid: &mut Grid,
        changes: &mut Vec<Changes>,
        mut note: impl FnMut(&Grid, &[Task], &[Changes]),
    ) {
        if changes.len() < self.tasks.len() {
            changes.resize(self.tasks.len(), Changes::INSIDE);
        }
        if self.tasks.len() * self.layers.len() >= MIN_PARALLEL_SHEETS
            && rayon::current_num_threads() > 1
        {
            self.run_on_all_threads(grid, changes);
            return note(grid, self.tasks, changes);
        }
        let mut rest = self.tasks;
        while !rest.is_empty() {
            let count = self.batch_size().min(rest.len());
            let tasks;
            if self.is_backward {
                (rest, tasks) = rest.split_at(rest.len() - count);
            } else {
                (tasks, rest) = rest.split_at(count);
            }
            let batch = Batch {
                tasks,
                layers: self.layers.clone(),
                tracked: self.tracked,
                alive: &grid.planes.alive,
                chunks: &grid.chunks,
                first: 0,
                back: &mut grid.back,
                fade: &mut grid.planes.fade,
                changes,
            };
            self.kernel.step(grid.planes.instruction_set, batch);
            note(grid, tasks, changes);
        }
    }

    fn batch_size(&self) -> usize {
        BATCH_SHEETS.div_ceil(self.layers.len())
    }

    fn run_on_all_threads(&self, grid: &mut Grid, changes: &mut [Changes]) {
        let (mut back, mut fade) = (&mut grid.back[..], &mut grid.planes.fade[..]);
        let mut first = 0;
        let mut batches = Vec::new();
        // Smaller batches share the work more evenly.
        let size = self.batch_size().div_ceil(2);
        for (tasks, changes) in self.tasks.chunks(size).zip(changes.chunks_mut(size)) {
            let end = tasks[tasks.len() - 1].0 as usize + 1;
            let (own_back, own_fade);
            (own_back, back) = back.split_at_mut(end - first);
            (own_fade, fade) = fade.split_at_mut(end - first);
            batches.push(Batch {
                tasks,
                layers: self.layers.clone(),
                tracked: self.tracked,
                alive: &grid.planes.alive,
                chunks: &grid.chunks,
                first,
                back: own_back,
                fade: own_fade,
                changes,
            });
            first = end;
        }
        let instruction_set = grid.planes.instruction_set;
        batches
            .into_par_iter()
            .for_each(|batch| self.kernel.step(instruction_set, batch));
    }
}
