//! The tiled engine, which steps what the chunked one cannot: range rules, cyclic rules, tables and thin worlds.
//!
//! The cells stay in bit planes. Each generation covers the cells near a change with regions. A region and its margins
//! are copied into a window, a kernel steps the copy, and the bits that differ become a patch. The patches are applied
//! once every region is done.

mod burst;
mod changes;
mod cyclic;
mod kernel;
mod lookup;
mod patch;
mod range;
mod regions;
mod strips;
mod window;

use std::ops::Add;
use std::sync::Arc;

use burst::Burst;
use changes::Changes;
use fearless_simd::dispatch;
use kernel::Kernel;
use lookup::LookupKernel;
use patch::Patch;
use rayon::prelude::*;
use regions::Tiling;
use window::Source;

use super::plane_engine::PlaneEngine;
use crate::cells::{ChunkId, Row};
use crate::limits::Footprint;
use crate::{BitPlanes, Bounds, ChunkKey, Position, Rule, Sheet, UniverseError, Work, add};

/// With less work than this, waking other threads costs more than it saves.
const MIN_PARALLEL_WORK: Work = Work::microseconds(300);

/// The most work in a batch of regions. The memory limit is checked after each batch.
const LONGEST_BATCH: Work = Work::milliseconds(50);

/// The work of beginning and ending a burst, and the fewest generations that can repay it.
const BURST: Work = Work::microseconds(2);
const MIN_BURST_GENERATIONS: u64 = 8;

#[derive(Clone)]
pub struct Tiled {
    planes: BitPlanes,
    /// A single kernel, or one for even generations and one for odd.
    kernels: Arc<[Kernel]>,
    tiling: Tiling,
    changes: Changes,
    step: Step,
}

/// The generation being computed. The planes show none of it until it is complete. Its memory is reused by the next.
#[derive(Clone, Default)]
struct Step {
    /// The list is empty between generations.
    regions: Vec<Bounds>,
    /// A patch for each region, of which the first `done` are made.
    patches: Vec<Patch>,
    done: usize,
    new_chunks: u64,
    changed_before: Vec<ChunkId>,
}

impl Tiled {
    /// `rules` are for even and odd generations.
    pub fn new(rules: [Rule; 2], empty: BitPlanes) -> Result<Self, UniverseError> {
        let rules = if rules[0] == rules[1] {
            &rules[..1]
        } else {
            &rules[..]
        };
        let layout = empty.layout;
        let kernels: Arc<[Kernel]> = rules.iter().map(Kernel::new).collect();
        let engine = Self {
            planes: empty,
            tiling: Tiling::new(layout, rules[0].reach()),
            changes: Changes::new(kernels.iter().any(Kernel::looks_up_cells)),
            kernels,
            step: Step::default(),
        };
        if layout.topology.is_bounded() {
            let world = layout.topology.bounds();
            let footprint = engine.footprint(layout.count_covering(world));
            engine.planes.limits.check(footprint, world, "a world")?;
        }
        Ok(engine)
    }

    /// The memory for `chunks` chunks, including the patches to their fade planes and the record of changed cells.
    fn footprint(&self, chunks: u64) -> Footprint {
        let layout = &self.planes.layout;
        let sheets =
            layout.sheets_for(layout.fade_planes) + usize::from(self.changes.tracks_cells());
        let extra_bytes = chunks.saturating_mul((size_of::<Sheet>() * sheets) as u64);
        let mut footprint = layout.footprint(chunks);
        footprint.bytes = footprint.bytes.saturating_add(extra_bytes);
        footprint
    }

    /// Notes an edit, which discards any half-done generation. See [`Changes::note`].
    fn note_edit(&mut self, id: ChunkId, cells: Bounds) -> Option<&mut Sheet> {
        self.step.regions.clear();
        self.changes.note(id, cells)
    }

    /// Advances by a [`Burst`] if the world allows one, and returns the work done.
    fn burst(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Option<Work>, UniverseError> {
        let [Kernel::Lookup(LookupKernel(table))] = self.kernels[..] else {
            return Ok(None);
        };
        // A burst's square lies in four chunks, which must fit so that writing its cells cannot fail halfway.
        let with_new_chunks = self.footprint(self.planes.chunk_count() as u64 + 4);
        let is_possible = target - *generation >= MIN_BURST_GENERATIONS
            && self.step.regions.is_empty()
            && !self.changes.is_all_awake
            && self.planes.limits.check_growth(with_new_chunks).is_ok();
        let changes = Bounds::around(self.changes.boxes()).filter(|_| is_possible);
        let Some(mut burst) = changes.and_then(|cells| Burst::around(table, &self.planes, cells))
        else {
            return Ok(None);
        };
        let (generations, work) = burst.run(&self.planes, target - *generation, budget);
        for (start, row) in burst.edits() {
            self.write(start, &row)?;
        }
        *generation += generations;
        Ok(Some(work + BURST))
    }

    fn begin_step(&mut self) {
        let Self {
            tiling,
            step,
            changes,
            planes,
            ..
        } = self;
        if changes.is_all_awake && planes.layout.topology.is_bounded() {
            step.regions.push(planes.layout.topology.bounds());
        } else {
            tiling.surround(changes.boxes(), &mut step.regions);
            // Under two alternating rules, a cell may change even though nothing near it has.
            if self.kernels.len() > 1 {
                tiling.surround(planes.boxes(), &mut step.regions);
            }
        }
        tiling.separate(&mut step.regions);
        step.patches.resize_with(step.regions.len(), Patch::default);
        step.done = 0;
        step.new_chunks = 0;
    }

    fn continue_step(&mut self, generation: u64, budget: Work) -> Work {
        let kernel = &self.kernels[generation as usize % 2 % self.kernels.len()];
        let step = &mut self.step;
        let margins = self.tiling.margins;
        let first = step.done;
        let mut max_work = Work::NONE;
        while max_work < budget && step.done < step.regions.len() {
            max_work += kernel.max_work(step.regions[step.done], margins, &self.planes.layout);
            step.done += 1;
        }
        let source = Source {
            planes: &self.planes,
            changes: &self.changes,
            is_all_awake: self.changes.is_all_awake || self.kernels.len() > 1,
        };
        let regions = &step.regions[first..step.done];
        let patches = &mut step.patches[first..step.done];
        let step_region = |(patch, &region)| kernel.step(source, region, margins, patch);
        let is_parallel = regions.len() > 1 && max_work >= MIN_PARALLEL_WORK;
        let work = if is_parallel && rayon::current_num_threads() > 1 {
            let each = patches.par_iter_mut().zip(regions).map(step_region);
            each.reduce(Work::default, Work::add)
        } else {
            let each = patches.iter_mut().zip(regions).map(step_region);
            each.fold(Work::NONE, Work::add)
        };
        step.new_chunks += patches.iter().map(Patch::new_chunks).sum::<u64>();
        work
    }

    fn commit(&mut self) -> Result<(), UniverseError> {
        let Self {
            step,
            changes,
            planes,
            ..
        } = self;
        step.regions.clear();
        changes.clear(&mut step.changed_before);
        for patch in &mut step.patches {
            let (planes, changes) = (&mut *planes, &mut *changes);
            dispatch!(planes.instruction_set.level(), simd => patch.apply(simd, planes, changes))?;
        }
        // An emptied chunk stays until it stops changing, since its neighbours read its changes.
        for &id in step
            .changed_before
            .iter()
            .filter(|&&id| !changes.includes(id))
        {
            let stacks = [&planes.alive, &planes.fade].map(|all| &*all[id as usize]);
            if stacks.into_iter().flatten().all(Sheet::is_empty) {
                planes.remove_chunk(id);
            }
        }
        Ok(())
    }
}

impl PlaneEngine for Tiled {
    fn planes(&self) -> &BitPlanes {
        &self.planes
    }

    fn planes_mut(&mut self) -> &mut BitPlanes {
        &mut self.planes
    }

    fn wake_all(&mut self) -> Result<(), UniverseError> {
        self.step.regions.clear();
        self.changes.is_all_awake = true;
        Ok(())
    }

    fn take_chunk(
        &mut self,
        cells: &mut BitPlanes,
        key: ChunkKey,
        bounds: Bounds,
    ) -> Result<(), UniverseError> {
        let id = self.planes.find_or_add(key)?;
        self.planes.take_chunk(id, cells, key);
        let filled = self.planes.chunk_at(key).filled(0);
        if let Some(changed) = self.note_edit(id, bounds) {
            changed.add(&filled.0);
        }
        Ok(())
    }

    fn write(&mut self, start: Position, row: &Row) -> Result<(), UniverseError> {
        for (place, part) in self.planes.layout.place(start, row) {
            let written = part.written();
            if written != 0 {
                let id = self.planes.find_or_add(place.key)?;
                self.planes.overwrite(id, place, &part);
                let first = self.planes.layout.first_cell(place.key);
                let ends = [written.trailing_zeros(), written.ilog2()];
                let [min, max] =
                    ends.map(|x| add(first, [x.into(), place.y as i64, place.z as i64]));
                if let Some(changed) = self.note_edit(id, Bounds { min, max }) {
                    changed.0[place.y] |= written;
                }
            }
        }
        Ok(())
    }

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let mut work = Work::NONE;
        let mut may_burst = true;
        while *generation < target && work < budget {
            // A burst leaves all that it touched marked as changed, so an ordinary generation follows each one.
            if std::mem::replace(&mut may_burst, true)
                && let Some(done) = self.burst(generation, target, budget - work)?
            {
                work += done;
                may_burst = false;
                continue;
            }
            if self.step.regions.is_empty() {
                self.begin_step();
            }
            if self.step.regions.is_empty() {
                *generation = target;
                break;
            }
            work += self.continue_step(*generation, LONGEST_BATCH.min(budget - work));
            let chunks = self.planes.chunk_count() as u64 + self.step.new_chunks;
            if let Err(error) = self.planes.limits.check_growth(self.footprint(chunks)) {
                self.step = Step::default();
                return Err(error);
            }
            if self.step.done == self.step.regions.len() {
                self.commit()?;
                *generation += 1;
            }
        }
        Ok(work)
    }
}
