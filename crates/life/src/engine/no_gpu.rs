//! Takes the place of `gpu/` without the `gpu` feature, and in a browser, where WebGL2 has no compute shaders.
//!
//! No value of these types can exist, so the compiler drops all code that handles one.

use super::{Backend, Engine};
use crate::{
    Atlas, BitPlanes, BlockGrid, Bounds, ChunkKey, Layout, Limits, Population, UniverseError, Work,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GpuDevice {}

#[derive(Clone)]
pub enum GpuTexture {}

#[derive(Clone)]
pub enum GpuGeneration {}

impl GpuGeneration {
    pub fn layout(&self) -> &Layout {
        match *self {}
    }

    pub(crate) fn planes(&self) -> &BitPlanes {
        match *self {}
    }

    pub fn population(&self) -> Population {
        match *self {}
    }

    pub fn bounds(&self) -> Option<Bounds> {
        match *self {}
    }

    pub fn texture(&self) -> Option<(GpuTexture, Atlas)> {
        match *self {}
    }

    pub fn occupied_slots(&self) -> Option<Vec<(ChunkKey, u32)>> {
        match *self {}
    }

    pub fn block_counts(&self, _: &BlockGrid) -> Option<Vec<u32>> {
        match *self {}
    }
}

#[derive(Clone, Copy)]
pub(super) enum Gpu {}

impl Gpu {
    pub fn now(&self) -> &GpuGeneration {
        match *self {}
    }

    pub fn limits(&self) -> Limits {
        match *self {}
    }

    pub fn memory(&self) -> u64 {
        match *self {}
    }

    /// Names `Backend::Gpu`, which the compiler would otherwise report as unused.
    pub fn to_cpu(self) -> Backend {
        Backend::Gpu(self)
    }
}

#[derive(Clone)]
pub(super) enum Offloading {}

impl Offloading {
    pub fn new(gpu: GpuDevice) -> Self {
        match gpu {}
    }
}

impl Engine {
    pub(super) fn advance_with_gpu(
        &mut self,
        _: &mut u64,
        _: u64,
        _: Work,
    ) -> Result<Work, UniverseError> {
        unreachable!("a world cannot offload without a GPU")
    }
}
