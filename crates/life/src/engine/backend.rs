//! The engine that holds a world's cells, and what the two engines with bit planes have in common.

use super::chunked::Chunked;
use super::hashlife::Hashlife;
use super::tiled::Tiled;
use crate::cells::Row;
use crate::{
    BitPlanes, Bounds, ChunkKey, ChunkView, Limits, Position, Rule, Topology, UniverseError, Work,
};

/// Users know both `Chunked` and `Tiled` as the `chunked` engine.
#[derive(Clone)]
#[allow(clippy::large_enum_variant, reason = "a world has only one")]
pub(super) enum Backend {
    Chunked(Chunked),
    Tiled(Tiled),
    Hashlife(Hashlife),
    Gpu(super::gpu::Gpu),
}

impl Backend {
    /// Makes an empty world in bit planes. A bounded world is refused unless it would fit within `limits` when full.
    pub fn empty_planes(
        rules: [Rule; 2],
        topology: Topology,
        limits: Limits,
    ) -> Result<Self, UniverseError> {
        Self::from_planes(rules, BitPlanes::new(topology, rules[0].states(), limits))
    }

    /// Gives `cells` to the chunked engine if it can bit-slice the world, and otherwise to the tiled engine.
    pub fn from_planes(rules: [Rule; 2], cells: BitPlanes) -> Result<Self, UniverseError> {
        let (topology, limits) = (cells.layout.topology, cells.limits);
        let empty = BitPlanes::new(topology, rules[0].states(), limits);
        if topology.is_bounded() {
            empty
                .layout
                .check_room(limits, topology.bounds(), "a world")?;
        }
        match Chunked::new(rules, &empty) {
            Some(engine) => fill(engine, &rules[0], cells).map(Self::Chunked),
            None => fill(Tiled::new(rules, empty)?, &rules[0], cells).map(Self::Tiled),
        }
    }

    pub fn plane_engine(&self) -> Option<&dyn PlaneEngine> {
        match self {
            Self::Chunked(engine) => Some(engine),
            Self::Tiled(engine) => Some(engine),
            _ => None,
        }
    }

    pub fn plane_engine_mut(&mut self) -> Option<&mut dyn PlaneEngine> {
        match self {
            Self::Chunked(engine) => Some(engine),
            Self::Tiled(engine) => Some(engine),
            _ => None,
        }
    }
}

fn fill<E: PlaneEngine>(
    mut engine: E,
    rule: &Rule,
    mut cells: BitPlanes,
) -> Result<E, UniverseError> {
    if rule.fills_empty_space() {
        engine.wake_all()?;
    }
    let filled = |chunk: ChunkView| Some((chunk.key, chunk.bounds()?));
    let chunks: Vec<_> = cells.chunks().filter_map(filled).collect();
    for (key, bounds) in chunks {
        engine.take_chunk(&mut cells, key, bounds)?;
    }
    Ok(engine)
}

/// An engine that keeps its cells in [`BitPlanes`], and steps them a generation at a time.
pub(crate) trait PlaneEngine {
    fn planes(&self) -> &BitPlanes;

    fn planes_mut(&mut self) -> &mut BitPlanes;

    /// Makes the next step look at every cell of a bounded world.
    fn wake_all(&mut self) -> Result<(), UniverseError>;

    /// Moves in the chunk `key` of a world of the same shape. `bounds` is the bounding box of the chunk's cells.
    fn take_chunk(
        &mut self,
        cells: &mut BitPlanes,
        key: ChunkKey,
        bounds: Bounds,
    ) -> Result<(), UniverseError>;

    fn write(&mut self, start: Position, row: &Row) -> Result<(), UniverseError>;

    /// Does about `budget` of the work of taking `generation` to `target`, and returns the work done.
    fn advance(
        &mut self,
        generation: &mut u64,
        target: u64,
        budget: Work,
    ) -> Result<Work, UniverseError>;

    /// Whether the planes hold a half-done generation, which must be finished before they are read.
    fn is_mid_step(&self) -> bool {
        false
    }

    /// Completes the half-done generation, if any.
    fn finish_step(&mut self, _generation: &mut u64) {}

    /// The factor that makes this engine's count of [`Work`] comparable with HashLife's.
    fn work_weight(&self) -> f64 {
        1.0
    }

    /// The bytes that the cells take.
    fn memory(&self) -> u64 {
        let planes = self.planes();
        planes.layout.footprint(planes.chunk_count() as u64).bytes
    }
}
