//! The chunked engine: bit planes, stepped a generation at a time by a SIMD kernel.
//!
//! Bounded and infinite worlds are the same thing here: chunks that are made when a pattern
//! reaches them, stepped while they change, and freed when empty. Edges only decide how chunks link.

mod grid;
mod kernel;
mod schedule;
mod step;

use grid::Grid;
use kernel::{Changes, Kernel};
use schedule::Schedule;

use super::plane_engine::PlaneEngine;
use crate::cells::{ChunkId, Row, RowPlace};
use crate::{BitPlanes, Bounds, ChunkKey, Position, Rule, UniverseError, Work};

/// The work counted for stepping one sheet.
const SHEET: Work = Work::nanoseconds(250);

#[derive(Clone)]
pub struct Chunked {
    /// The kernel for even generations and the kernel for odd ones. They differ only under birth on 0.
    kernels: [Kernel; 2],
    grid: Grid,
    schedule: Schedule,
    /// Under birth on 0, empty space does not stay empty, so every chunk always takes part.
    keeps_empty_chunks: bool,
}

impl Chunked {
    /// `rules` are for even and odd generations. Returns `None` unless the rules and the topology can be bit-sliced.
    pub fn new(rules: [Rule; 2], empty: &BitPlanes) -> Option<Self> {
        if empty.layout.topology.twist().is_some() || empty.layout.is_thin() {
            return None;
        }
        let even = Kernel::new(&rules[0])?;
        let odd = if rules[0] == rules[1] {
            even.clone()
        } else {
            Kernel::new(&rules[1])?
        };
        Some(Self {
            kernels: [even, odd],
            grid: Grid::new(empty.clone()),
            schedule: Schedule::default(),
            keeps_empty_chunks: rules[0].fills_empty_space(),
        })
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
        if let Some(id) = self.planes().find(key) {
            return Ok(id);
        }
        let id = self.grid.insert(key)?;
        self.schedule.make_room(id);
        Ok(id)
    }
}

impl PlaneEngine for Chunked {
    fn planes(&self) -> &BitPlanes {
        &self.grid.planes
    }

    fn planes_mut(&mut self) -> &mut BitPlanes {
        &mut self.grid.planes
    }

    fn wake_all(&mut self) -> Result<(), UniverseError> {
        let layout = self.planes().layout;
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

    fn write(&mut self, start: Position, row: &Row) -> Result<(), UniverseError> {
        for (place, part) in &self.planes().layout.place(start, row) {
            self.write_in_chunk(*place, part)?;
        }
        Ok(())
    }

    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        let sheets = usize::try_from(budget.in_units_of(SHEET)).unwrap_or(usize::MAX);
        let mut done = 0;
        while *generation < target && done < sheets {
            if self.schedule.is_quiet() {
                self.skip(target - *generation);
                *generation = target;
                break;
            }
            if !self.is_mid_step() {
                self.begin_step()?;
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
        if self.is_mid_step() {
            self.continue_step(generation, usize::MAX);
        }
    }

    /// A 2D sheet is much quicker than the work counted for it, and a 3D sheet is slower.
    fn work_weight(&self) -> f64 {
        match self.planes().layout.layers() {
            1 => 0.45 * self.kernels[0].cost(),
            _ => 1.5,
        }
    }
}
