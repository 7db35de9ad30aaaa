//! The tiled engine, which steps what is not bit-sliced: wide neighbourhoods, tables, twisted edges and thin worlds.
//!
//! The cells stay in bit planes. Each generation unpacks the cells near a change into bytes, a tile at a time, and
//! copies in the changed chunks once every tile is done.

mod kernel;
mod range;
mod regions;
mod row_kernels;
mod tile;
mod window;

use std::sync::Arc;

use kernel::Kernel;
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use tile::ChangedChunk;

use super::plane_engine::PlaneEngine;
use crate::cells::Row;
use crate::limits::Footprint;
use crate::{
    BitPlanes, Bounds, ChunkKey, Position, Revision, Rule, Sheet, UniverseError, Work, add,
};

/// With less work than this, waking other threads costs more than it saves.
const MIN_PARALLEL_WORK: Work = Work::microseconds(300);

/// The most work in a batch of regions. The memory limit is checked after each batch.
const LONGEST_BATCH: Work = Work::milliseconds(50);

#[derive(Clone)]
pub struct Tiled {
    planes: BitPlanes,
    /// A single kernel, or one for even generations and one for odd.
    kernels: Arc<[Kernel]>,
    reach: i64,
    /// The bounding box, in each chunk, of the cells that the last step or an edit changed.
    changed: FxHashMap<ChunkKey, Bounds>,
    /// The generation being computed. The planes show none of it until it is complete.
    step: Option<Step>,
}

#[derive(Clone)]
struct Step {
    regions: Vec<Bounds>,
    results: Vec<ChangedChunk>,
    new_chunks: u64,
}

impl Tiled {
    /// `rules` are for even and odd generations.
    pub fn new(rules: [Rule; 2], empty: BitPlanes) -> Result<Self, UniverseError> {
        let rules = if rules[0] == rules[1] {
            &rules[..1]
        } else {
            &rules[..]
        };
        let engine = Self {
            planes: empty,
            kernels: rules.iter().map(Kernel::new).collect(),
            reach: rules[0].reach(),
            changed: FxHashMap::default(),
            step: None,
        };
        let layout = engine.planes.layout;
        if layout.topology.is_bounded() {
            let world = layout.topology.bounds();
            let footprint = engine.footprint(layout.count_covering(world));
            engine.planes.limits.check(footprint, world, "a world")?;
        }
        Ok(engine)
    }

    /// The memory for `chunks` chunks, including the second copy of the fade planes that a step holds.
    fn footprint(&self, chunks: u64) -> Footprint {
        let layout = &self.planes.layout;
        let fade_bytes = (size_of::<Sheet>() * layout.sheets_for(layout.fade_planes)) as u64;
        let mut footprint = layout.footprint(chunks);
        footprint.bytes = footprint
            .bytes
            .saturating_add(chunks.saturating_mul(fade_bytes));
        footprint
    }

    fn note_change(&mut self, key: ChunkKey, cells: Bounds) {
        self.step = None;
        let known = self.changed.entry(key).or_insert(cells);
        *known = known.union(cells);
    }

    fn begin_step(&self) -> Step {
        // Under two alternating rules, a cell may change even though nothing near it has.
        let filled = self.planes.chunks().filter(|_| self.kernels.len() > 1);
        let filled = filled.filter_map(|chunk| chunk.bounds());
        let active = self.changed.values().copied().chain(filled);
        Step {
            regions: regions::near(active, &self.planes.layout, self.reach),
            results: Vec::new(),
            new_chunks: 0,
        }
    }

    fn continue_step(&self, step: &mut Step, kernel: &Kernel, budget: Work) -> Work {
        let mut work = Work::NONE;
        let mut batch = Vec::new();
        while work < budget
            && let Some(region) = step.regions.pop()
        {
            work += kernel.work(region);
            batch.push(region);
        }
        let step_region = |region: &Bounds| kernel.step(&self.planes, *region);
        let results: Vec<_> = if work >= MIN_PARALLEL_WORK && rayon::current_num_threads() > 1 {
            batch.par_iter().map(step_region).collect()
        } else {
            batch.iter().map(step_region).collect()
        };
        for chunk in results.into_iter().flatten() {
            step.new_chunks += u64::from(!self.planes.has_chunk(chunk.key));
            step.results.push(chunk);
        }
        work
    }

    fn commit(&mut self, results: Vec<ChangedChunk>) -> Result<(), UniverseError> {
        let changed = results
            .iter()
            .map(|chunk| (chunk.key, chunk.changes))
            .collect();
        let changed_before = std::mem::replace(&mut self.changed, changed);
        for chunk in results {
            let id = self.planes.find_or_add(chunk.key)? as usize;
            // The sheets are copied, since swapping them in would leave the heap full of holes that
            // aligned sheets do not fit.
            self.planes.alive[id].copy_from_slice(&chunk.alive);
            self.planes.fade[id].copy_from_slice(&chunk.fade);
            self.planes.revisions[id] = Revision::fresh();
        }
        for key in changed_before
            .into_keys()
            .filter(|key| !self.changed.contains_key(key))
        {
            if let Some(id) = self.planes.find(key)
                && self.planes.chunk_at(key).bounds().is_none()
            {
                self.planes.remove_chunk(id);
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
        let world = self.planes.layout.topology.bounds();
        self.note_change(self.planes.layout.key_of(world.min), world);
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
        self.note_change(key, bounds);
        Ok(())
    }

    fn write(&mut self, start: Position, row: &Row) -> Result<(), UniverseError> {
        for (place, part) in self.planes.layout.place(start, row) {
            let written = part.written();
            if written != 0 {
                self.planes.write_in_chunk(place, &part)?;
                let first = self.planes.layout.first_cell(place.key);
                let ends = [written.trailing_zeros(), written.ilog2()];
                let [min, max] =
                    ends.map(|x| add(first, [x.into(), place.y as i64, place.z as i64]));
                self.note_change(place.key, Bounds { min, max });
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
        while *generation < target && work < budget {
            let mut step = self.step.take().unwrap_or_else(|| self.begin_step());
            if step.regions.is_empty() {
                *generation = target;
                break;
            }
            let kernel = &self.kernels[(*generation % self.kernels.len() as u64) as usize];
            work += self.continue_step(&mut step, kernel, LONGEST_BATCH.min(budget - work));
            let chunks = self.planes.chunk_count() as u64 + step.new_chunks;
            self.planes.limits.check_growth(self.footprint(chunks))?;
            if step.regions.is_empty() {
                self.commit(step.results)?;
                *generation += 1;
            } else {
                self.step = Some(step);
            }
        }
        Ok(work)
    }
}
