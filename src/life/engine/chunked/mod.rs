//! The chunked engine: bit planes, stepped a generation at a time by a SIMD kernel.
//!
//! Bounded and infinite worlds are the same thing here: chunks that are made when a pattern
//! reaches them, stepped while they change, and freed when empty. Edges only decide how chunks link.

mod grid;
mod kernel;
mod schedule;
mod step;
#[cfg(test)]
mod tests;

use crate::life::cells::{ChunkId, Row, RowPlace};
use crate::life::{
    BitPlanes, Bounds, ChunkKey, Family, InstructionSet, Limits, Position, Rule, Topology,
    UniverseError,
};
use grid::Grid;
use kernel::{Changes, Kernel};
use schedule::Schedule;

#[derive(Clone)]
pub(in crate::life) struct Chunked {
    kernel: Kernel,
    grid: Grid,
    schedule: Schedule,
    /// Under birth on 0, empty space does not stay empty, so every chunk always takes part.
    keeps_empty_chunks: bool,
}

impl Chunked {
    /// A bounded world is refused unless it would fit within `limits` when full.
    pub fn new(rule: &Rule, topology: Topology, limits: Limits) -> Result<Self, UniverseError> {
        let kernel = match rule.family() {
            Family::Totalistic(rule) => Kernel::new(&rule),
        };
        let mut engine = Self {
            kernel,
            grid: Grid::new(BitPlanes::new(topology, rule.states(), limits)),
            schedule: Schedule::default(),
            keeps_empty_chunks: rule.is_born(0),
        };
        if topology.is_bounded() {
            engine.check_room(topology.bounds(), "a world")?;
        }
        if engine.keeps_empty_chunks {
            for key in engine.planes().layout.keys_covering(topology.bounds()) {
                let id = engine.chunk_at(key)?;
                engine.schedule.note_edit(&engine.grid, id, Changes::INSIDE);
            }
        }
        Ok(engine)
    }

    pub fn planes(&self) -> &BitPlanes {
        &self.grid.planes
    }

    pub fn memory(&self) -> u64 {
        let planes = self.planes();
        planes.layout.footprint(planes.chunk_count() as u64).bytes
    }

    pub fn check_room(&self, bounds: Bounds, what: &'static str) -> Result<(), UniverseError> {
        let BitPlanes { layout, limits, .. } = self.planes();
        limits.check(
            layout.footprint(layout.count_covering(bounds)),
            bounds,
            what,
        )
    }

    pub fn use_instruction_set(&mut self, instruction_set: InstructionSet) {
        self.grid.planes.instruction_set = instruction_set;
    }

    pub fn write(&mut self, start: Position, row: &Row) -> Result<(), UniverseError> {
        for (place, part) in &self.planes().layout.place(start, row) {
            self.write_in_chunk(*place, part)?;
        }
        Ok(())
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

    /// The chunk with this key, made if there is none.
    fn chunk_at(&mut self, key: ChunkKey) -> Result<ChunkId, UniverseError> {
        if let Some(id) = self.planes().find(key) {
            return Ok(id);
        }
        let id = self.grid.insert(key)?;
        self.schedule.make_room(id);
        Ok(id)
    }
}
