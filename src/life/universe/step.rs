//! Advances a universe, whole generations at a time or in slices.

use rayon::prelude::*;

use super::bit_set::set_bits;
use super::grid::{Chunk, Grid};
use super::schedule::Task;
use super::{Universe, UniverseError};
use crate::life::kernel::{Changes, Halo, Sheet};

/// Empty chunks are freed this often, not at once, so that a flickering border does not remake them.
const GENERATIONS_PER_SWEEP: u64 = 32;

/// With fewer sheets than this, waking other threads costs more than it saves.
const SHEETS_WORTH_SHARING: usize = 1024;

impl Universe {
    /// Advances one generation. If the pattern would outgrow its limits, nothing changes.
    ///
    /// Large worlds use the threads of the current `rayon` pool. The cells never depend on that.
    pub fn step(&mut self) -> Result<(), UniverseError> {
        self.step_slice(usize::MAX).map(drop)
    }

    /// Advances many generations, in no time once only still lifes and blinkers are left.
    /// On an error, the world stays whole at the last generation that it reached.
    pub fn advance(&mut self, generations: u64) -> Result<(), UniverseError> {
        let target =
            self.generation.checked_add(generations).ok_or(UniverseError::LastGeneration)?;
        while self.generation < target {
            self.advance_slice(target, usize::MAX)?;
        }
        Ok(())
    }

    /// Does about `sheets` sheets (of 4,096 cells) of the work of reaching generation `target`.
    /// Returns how many it did. That may end inside a generation: see [`Self::is_mid_step`].
    pub(crate) fn advance_slice(
        &mut self,
        target: u64,
        sheets: usize,
    ) -> Result<usize, UniverseError> {
        let mut done = 0usize;
        while self.generation < target && done < sheets {
            if self.schedule.is_quiet() {
                self.sweep();
                if (target - self.generation) % 2 == 1 {
                    std::mem::swap(&mut self.grid.front, &mut self.grid.back);
                }
                self.generation = target;
            } else {
                done = done.saturating_add(self.step_slice(sheets - done)?);
            }
        }
        Ok(done)
    }

    /// Fade planes update in place, so cells cannot be read or changed while this is true.
    pub(crate) fn is_mid_step(&self) -> bool {
        !self.schedule.queue.is_empty()
    }

    /// Begins or continues a generation, and returns the sheets that it stepped.
    fn step_slice(&mut self, sheets: usize) -> Result<usize, UniverseError> {
        if !self.is_mid_step() {
            self.generation.checked_add(1).ok_or(UniverseError::LastGeneration)?;
            if self.extend_frontier().is_err() {
                self.sweep();
                self.extend_frontier()?;
            }
            self.schedule.begin_generation();
        }
        let layers = self.grid.layout.layers();
        let mut queue = std::mem::take(&mut self.schedule.queue);
        let count = queue.len().min(sheets.div_ceil(layers));
        if count * layers >= SHEETS_WORTH_SHARING && rayon::current_num_threads() > 1 {
            self.step_on_all_threads(&queue[..count]);
        } else {
            self.step_on_this_thread(&queue[..count]);
        }
        queue.drain(..count);
        self.schedule.queue = queue;
        if !self.is_mid_step() {
            std::mem::swap(&mut self.grid.front, &mut self.grid.back);
            self.generation += 1;
            if self.generation.is_multiple_of(GENERATIONS_PER_SWEEP) {
                self.sweep();
            }
        }
        Ok(count * layers)
    }

    fn step_on_this_thread(&mut self, tasks: &[Task]) {
        for &(id, rows) in tasks {
            let Grid { chunks, front, back, fade, .. } = &mut self.grid;
            let index = id as usize;
            let changes = self.kernel.step(
                &halo(front, &chunks[index], rows),
                &mut back[index],
                &mut fade[index],
            );
            self.schedule.note(&self.grid, id, changes);
        }
    }

    fn step_on_all_threads(&mut self, tasks: &[Task]) {
        let Grid { chunks, front, back, fade, .. } = &mut self.grid;
        let mut planes = back.iter_mut().zip(fade.iter_mut());
        let mut passed = 0;
        let jobs: Vec<_> = tasks
            .iter()
            .filter_map(|&(id, rows)| {
                let skipped = id - std::mem::replace(&mut passed, id + 1);
                Some((halo(front, &chunks[id as usize], rows), planes.nth(skipped as usize)?))
            })
            .collect();
        let step = |(halo, (back, fade)): (Halo, (&mut Box<_>, &mut Box<_>))| {
            self.kernel.step(&halo, back, fade)
        };
        let changes: Vec<Changes> = jobs.into_par_iter().map(step).collect();
        for (&(id, _), changes) in tasks.iter().zip(changes) {
            self.schedule.note(&self.grid, id, changes);
        }
    }

    /// Makes the chunks that changes have reached. After an error it can be tried again.
    fn extend_frontier(&mut self) -> Result<(), UniverseError> {
        while let Some(&(id, directions)) = self.schedule.frontier.last() {
            let key = self.grid.chunks[id as usize].key;
            for direction in set_bits(directions.into()) {
                if let Some(key) = self.grid.layout.neighbour(key, direction as usize) {
                    let neighbour = self.chunk_at(key)?;
                    self.schedule.wake(neighbour, u64::MAX);
                }
            }
            self.schedule.frontier.pop();
        }
        Ok(())
    }

    fn sweep(&mut self) {
        if self.rule.is_born(0) {
            return;
        }
        for id in self.schedule.take_sleepers() {
            if self.grid.is_vacant(id) {
                self.grid.remove(id);
            }
        }
    }
}

fn halo<'a>(blocks: &'a [Box<[Sheet]>], chunk: &'a Chunk, awake_rows: u64) -> Halo<'a> {
    Halo { blocks, around: &chunk.around, extent: chunk.extent, awake_rows }
}
