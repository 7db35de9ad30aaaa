//! The engine that holds a world's cells.

use super::chunked::Chunked;
use super::hashlife::Hashlife;
use super::plane_engine::PlaneEngine;
use super::tiled::Tiled;
use crate::{BitPlanes, Limits, Rule, Topology, UniverseError};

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
    for (key, bounds) in cells.filled_chunks() {
        engine.take_chunk(&mut cells, key, bounds)?;
    }
    Ok(engine)
}
