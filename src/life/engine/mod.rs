//! The engines, which step and store. Every one gives the same cells.

mod chunked;

use super::cells::Row;
use super::{
    Bounds, Cells, InstructionSet, Limits, Pattern, Position, Rule, Topology, UniverseError, Work,
};
use chunked::Chunked;

#[derive(Clone)]
pub(super) enum Engine {
    Chunked(Chunked),
}

impl Engine {
    /// An empty world, in an engine that can run it.
    pub fn new(rule: &Rule, topology: Topology, limits: Limits) -> Result<Self, UniverseError> {
        Chunked::new(rule, topology, limits).map(Self::Chunked)
    }

    pub fn cells(&self) -> Cells<'_> {
        match self {
            Self::Chunked(engine) => Cells::Planes(engine.planes()),
        }
    }

    pub fn limits(&self) -> Limits {
        match self {
            Self::Chunked(engine) => engine.planes().limits,
        }
    }

    /// The bytes that its cells take now.
    pub fn memory(&self) -> u64 {
        match self {
            Self::Chunked(engine) => engine.memory(),
        }
    }

    /// Checks that `what` would fit if it filled `bounds`.
    pub fn check_room(&self, bounds: Bounds, what: &'static str) -> Result<(), UniverseError> {
        match self {
            Self::Chunked(engine) => engine.check_room(bounds, what),
        }
    }

    /// Checks that `pattern` would fit if it were alone.
    pub fn check_room_for(&self, pattern: &Pattern) -> Result<(), UniverseError> {
        match self {
            Self::Chunked(engine) => engine.planes().check_room_for(pattern),
        }
    }

    pub fn write(&mut self, start: Position, row: &Row) -> Result<(), UniverseError> {
        match self {
            Self::Chunked(engine) => engine.write(start, row),
        }
    }

    /// Does about `budget` of the work of taking `generation` to `target`, and returns what it did.
    ///
    /// It may stop inside a generation, but never on an error.
    pub fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        match self {
            Self::Chunked(engine) => engine.advance(generation, target, budget),
        }
    }

    pub fn is_mid_step(&self) -> bool {
        match self {
            Self::Chunked(engine) => engine.is_mid_step(),
        }
    }

    /// Completes the generation that it stopped inside, if any.
    pub fn finish_step(&mut self, generation: &mut u64) {
        match self {
            Self::Chunked(engine) => engine.finish_step(generation),
        }
    }

    pub fn use_instruction_set(&mut self, instruction_set: InstructionSet) {
        match self {
            Self::Chunked(engine) => engine.use_instruction_set(instruction_set),
        }
    }
}
