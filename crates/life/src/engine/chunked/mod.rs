//! The chunked engine: bit planes, stepped a generation at a time by a SIMD kernel.
//!
//! Bounded and infinite worlds are the same thing here: chunks that are made when a pattern
//! reaches them, stepped while they change, and freed when empty. Edges only decide how chunks link.
//!
//! Three kinds of world have a file of their own: `seams` joins twisted edges, `wavefront` steps a world that is larger
//! than the cache, and `turned` lays a slab flat.

mod chunk;
mod extent;
mod grid;
mod kernel;
mod pass;
mod schedule;
mod seams;
mod step;
mod turned;
mod wavefront;

use grid::Grid;
use kernel::{Changes, Kernel, Tracked};
use schedule::Schedule;
use turned::Upright;

use super::plane_engine::PlaneEngine;
use crate::cells::{ChunkId, Row, RowPlace};
use crate::{BitPlanes, Bounds, ChunkKey, Limits, Position, Rule, UniverseError, Work};

/// The work counted for stepping one sheet.
const SHEET: Work = Work::nanoseconds(250);

#[derive(Clone)]
pub struct Chunked {
    /// The kernel for even generations and the kernel for odd ones. They differ only under birth on 0.
    kernels: [Kernel; 2],
    grid: Grid,
    schedule: Schedule,
    /// A buffer for the kernel's results.
    changes: Vec<Changes>,
    /// Under birth on 0, empty space does not stay empty, so every chunk always takes part.
    keeps_empty_chunks: bool,
    /// The world's own cells, if `grid` has a turned copy of them.
    upright: Option<Box<Upright>>,
}

impl Chunked {
    /// `rules` are for even and odd generations. Returns `None` unless the rules can be bit-sliced, or if the world is
    /// thin and cannot be turned.
    pub fn new(rules: [Rule; 2], empty: &BitPlanes) -> Option<Self> {
        let upright = Upright::new(&rules[0], empty).map(Box::new);
        let empty = match &upright {
            Some(upright) => {
                BitPlanes::new(upright.flat_topology(), empty.layout.states, empty.limits)
            }
            None if empty.layout.is_thin() => return None,
            None => empty.clone(),
        };
        let even = Kernel::new(&rules[0])?;
        let odd = if rules[0] == rules[1] {
            even.clone()
        } else {
            Kernel::new(&rules[1])?
        };
        Some(Self {
            kernels: [even, odd],
            grid: Grid::new(empty),
            schedule: Schedule::default(),
            changes: Vec::new(),
            keeps_empty_chunks: rules[0].fills_empty_space(),
            upright,
        })
    }

    pub fn limits(&self) -> Limits {
        self.grid.planes.limits
    }

    fn write_in_chunk(&mut self, place: RowPlace, row: &Row) -> Result<(), UniverseError> {
        let written = row.written();
        if written == 0 {
            return Ok(());
        }
        let id = self.chunk_at(place.key)?;
        self.grid.planes.overwrite(id, place, row);
        let [last_x, last_y, last_z] = self.grid.chunks[id as usize]
            .extent
            .sides
            .map(|side| usize::from(side - 1));
        let faces = [
            written & 1 == 1,
            written >> last_x & 1 == 1,
            place.y == 0,
            place.y == last_y,
            place.z == 0,
            place.z == last_z,
        ];
        self.schedule
            .note_edit(&self.grid, id, Changes::new(true, faces));
        Ok(())
    }

    /// Returns the chunk with this key, and makes the chunk if it is missing.
    fn chunk_at(&mut self, key: ChunkKey) -> Result<ChunkId, UniverseError> {
        if let Some(id) = self.grid.planes.find(key) {
            return Ok(id);
        }
        let id = self.grid.insert(key)?;
        self.schedule.add(id);
        Ok(id)
    }

    /// Replaces the grid of a turned world, if the upright cells were edited.
    fn apply_upright_edits(&mut self) -> Result<(), UniverseError> {
        let Some(mut cells) = self
            .upright
            .as_mut()
            .and_then(|upright| upright.take_edits())
        else {
            return Ok(());
        };
        let layout = cells.layout;
        self.grid = Grid::new(BitPlanes::new(layout.topology, layout.states, cells.limits));
        self.grid.planes.instruction_set = cells.instruction_set;
        self.schedule = Schedule::default();
        if self.keeps_empty_chunks {
            self.wake_all()?;
        }
        for (key, bounds) in cells.filled_chunks() {
            self.take_into_grid(&mut cells, key, bounds)?;
        }
        Ok(())
    }

    fn take_into_grid(
        &mut self,
        cells: &mut BitPlanes,
        key: ChunkKey,
        bounds: Bounds,
    ) -> Result<(), UniverseError> {
        let id = self.chunk_at(key)?;
        self.grid.planes.take_chunk(id, cells, key);
        let first = cells.layout.first_cell(key);
        let sides = self.grid.chunks[id as usize].extent.sides.map(i64::from);
        let faces = std::array::from_fn(|face| match face % 2 {
            0 => bounds.min[face / 2] == first[face / 2],
            _ => bounds.max[face / 2] == first[face / 2] + sides[face / 2] - 1,
        });
        self.schedule
            .note_edit(&self.grid, id, Changes::new(true, faces));
        Ok(())
    }
}

impl PlaneEngine for Chunked {
    fn planes(&self) -> &BitPlanes {
        match &self.upright {
            Some(upright) => upright.planes(&self.grid.planes),
            None => &self.grid.planes,
        }
    }

    fn planes_mut(&mut self) -> &mut BitPlanes {
        match &mut self.upright {
            Some(upright) => upright.planes_mut(&self.grid.planes),
            None => &mut self.grid.planes,
        }
    }

    fn wake_all(&mut self) -> Result<(), UniverseError> {
        let layout = self.grid.planes.layout;
        for key in layout.keys_covering(layout.topology.bounds()) {
            let id = self.chunk_at(key)?;
            self.schedule.note_edit(&self.grid, id, Changes::INSIDE);
        }
        Ok(())
    }

    fn take_chunk(
        &mut self,
        cells: &mut BitPlanes,
        key: ChunkKey,
        bounds: Bounds,
    ) -> Result<(), UniverseError> {
        if self.upright.is_none() {
            return self.take_into_grid(cells, key, bounds);
        }
        let planes = self.planes_mut();
        let id = planes.find_or_add(key)?;
        planes.take_chunk(id, cells, key);
        Ok(())
    }

    fn write(&mut self, start: Position, row: &Row) -> Result<(), UniverseError> {
        for (place, part) in &self.planes().layout.place(start, row) {
            if self.upright.is_some() {
                self.planes_mut().write_in_chunk(*place, part)?;
            } else {
                self.write_in_chunk(*place, part)?;
            }
        }
        Ok(())
    }

    fn note_emptied(&mut self, key: ChunkKey) {
        if let (None, Some(id)) = (&self.upright, self.grid.planes.find(key)) {
            self.schedule
                .note_edit(&self.grid, id, Changes::new(true, [true; 6]));
        }
    }

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let sheets = usize::try_from(budget.in_units_of(SHEET)).unwrap_or(usize::MAX);
        let mut done = 0;
        if *generation < target && sheets > 0 {
            self.apply_upright_edits()?;
            if let Some(upright) = &mut self.upright {
                upright.outdate();
            }
        }
        while *generation < target && done < sheets {
            if self.schedule.is_quiet() {
                self.skip(target - *generation);
                *generation = target;
                break;
            }
            if !self.is_mid_step() {
                if let Some(depth) = self.wavefront_depth(target - *generation, sheets - done) {
                    done = done.saturating_add(self.run_wavefront(generation, depth));
                    continue;
                }
                self.begin_step(*generation)?;
            }
            done = done.saturating_add(self.continue_step(generation, sheets - done));
        }
        Ok(SHEET.times(done as u64))
    }

    /// Fade planes update in place, so a half-done generation mixes two generations.
    fn is_mid_step(&self) -> bool {
        !self.schedule.queue.is_empty()
    }

    fn finish_step(&mut self, generation: &mut u64) {
        while self.is_mid_step() {
            self.continue_step(generation, usize::MAX);
        }
    }

    fn memory(&self) -> u64 {
        let planes = &self.grid.planes;
        let upright = self.upright.as_ref().map_or(0, |upright| upright.memory());
        planes.layout.footprint(planes.chunk_count() as u64).bytes + upright
    }

    /// A 2D sheet is much quicker than the work counted for it, and a 3D sheet is slower.
    fn work_weight(&self) -> f64 {
        match self.grid.planes.layout.layers() {
            1 if self.schedule.tracked != Tracked::All => 0.15,
            1 => 0.24 * self.kernels[0].cost(),
            _ => 1.15,
        }
    }
}
