//! The two ways of stepping bit planes a generation at a time. To users, both are the chunked engine.

use super::chunked::Chunked;
use super::tiled::Tiled;
use crate::cells::Row;
use crate::{
    BitPlanes, ChunkView, Crop, InstructionSet, Limits, Position, Rule, Topology, Tree,
    UniverseError, Work,
};

#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a world has only one")]
pub(super) enum Stepwise {
    Sliced(Chunked),
    Tiled(Tiled),
}

impl Stepwise {
    /// A bounded world is refused unless it would fit within `limits` when full.
    pub fn new(
        rules: [Rule; 2],
        topology: Topology,
        limits: Limits,
    ) -> Result<Self, UniverseError> {
        let empty = BitPlanes::new(topology, rules[0].states(), limits);
        if topology.is_bounded() {
            empty
                .layout
                .check_room(limits, topology.bounds(), "a world")?;
        }
        let mut engine = match Chunked::new(rules, &empty) {
            Some(engine) => Self::Sliced(engine),
            None => Self::Tiled(Tiled::new(rules, empty)?),
        };
        match &mut engine {
            _ if !rules[0].fills_empty_space() => {}
            Self::Sliced(engine) => engine.wake_all()?,
            Self::Tiled(engine) => engine.wake_all(),
        }
        Ok(engine)
    }

    /// An infinite world with the cells of a tree.
    pub fn of_tree(rules: [Rule; 2], tree: &Tree, limits: Limits) -> Result<Self, UniverseError> {
        Self::of_planes(rules, tree.expand(Crop::none(), limits)?)
    }

    pub fn of_planes(rules: [Rule; 2], mut cells: BitPlanes) -> Result<Self, UniverseError> {
        let mut engine = Self::new(rules, cells.layout.topology, cells.limits)?;
        let filled = |chunk: ChunkView| Some((chunk.key, chunk.bounds()?));
        let chunks: Vec<_> = cells.chunks().filter_map(filled).collect();
        for (key, bounds) in chunks {
            match &mut engine {
                Self::Sliced(engine) => engine.take_chunk(&mut cells, key, bounds)?,
                Self::Tiled(engine) => engine.take_chunk(&mut cells, key, bounds)?,
            }
        }
        Ok(engine)
    }

    pub fn planes(&self) -> &BitPlanes {
        match self {
            Self::Sliced(engine) => engine.planes(),
            Self::Tiled(engine) => engine.planes(),
        }
    }

    /// Moves its cells out, after which it must not be stepped.
    #[cfg(all(feature = "gpu", not(target_arch = "wasm32")))]
    pub fn take_planes(&mut self) -> BitPlanes {
        let planes = match self {
            Self::Sliced(engine) => engine.planes_mut(),
            Self::Tiled(engine) => engine.planes_mut(),
        };
        let empty = BitPlanes::new(planes.layout.topology, planes.layout.states, planes.limits);
        std::mem::replace(planes, empty)
    }

    pub fn memory(&self) -> u64 {
        let planes = self.planes();
        planes.layout.footprint(planes.chunk_count() as u64).bytes
    }

    /// How the work that it counts compares with HashLife's. A flat sheet is much quicker than it counts for.
    pub fn work_weight(&self) -> f64 {
        match self {
            Self::Sliced(engine) if engine.planes().layout.layers() > 1 => 1.5,
            Self::Sliced(engine) => 0.45 * engine.cost_of_rule(),
            Self::Tiled(_) => 1.0,
        }
    }

    pub fn use_instruction_set(&mut self, instruction_set: InstructionSet) {
        match self {
            Self::Sliced(engine) => engine.use_instruction_set(instruction_set),
            Self::Tiled(engine) => engine.use_instruction_set(instruction_set),
        }
    }

    pub fn write(&mut self, start: Position, row: &Row) -> Result<(), UniverseError> {
        match self {
            Self::Sliced(engine) => engine.write(start, row),
            Self::Tiled(engine) => engine.write(start, row),
        }
    }

    pub fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError> {
        match self {
            Self::Sliced(engine) => engine.advance(generation, target, budget),
            Self::Tiled(engine) => engine.advance(generation, target, budget),
        }
    }

    pub fn is_mid_step(&self) -> bool {
        matches!(self, Self::Sliced(engine) if engine.is_mid_step())
    }

    pub fn finish_step(&mut self, generation: &mut u64) {
        if let Self::Sliced(engine) = self {
            engine.finish_step(generation);
        }
    }
}
