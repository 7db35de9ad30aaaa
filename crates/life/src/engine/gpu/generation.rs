//! One generation's cells on the GPU, with their counts and their read-back copy cached.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, OnceLock};

use super::device::{GpuDevice, GpuError};
use super::plan::TexturePlan;
use super::population::PagePopulation;
use super::textures::Textures;
use super::{population, transfer};
use crate::engine::backend::Backend;
use crate::engine::plane_engine::PlaneEngine;
use crate::{Atlas, BitPlanes, BlockGrid, Bounds, ChunkKey, Layout, Population, Rule, Work};

/// Earlier cells in main memory, from which the CPU can recompute a generation.
#[derive(Clone)]
pub(super) struct Checkpoint {
    pub rule: Rule,
    pub earlier: Arc<BitPlanes>,
    pub steps: u64,
}

impl Checkpoint {
    /// Gives `planes` to a CPU engine. Stepping there cannot fail, because a bounded world is accepted only if it
    /// fits when full.
    pub fn resume(&self, planes: BitPlanes) -> Backend {
        Backend::from_planes([self.rule; 2], planes).expect("a bounded world has room")
    }

    pub fn replay(&self) -> BitPlanes {
        let mut backend = self.resume((*self.earlier).clone());
        let engine = backend.plane_engine_mut().expect("it was made from planes");
        let outcome = engine.advance(&mut 0, self.steps, Work::UNLIMITED);
        outcome.expect("a bounded world has room");
        take_planes(engine)
    }
}

/// Moves the cells out of a CPU engine, which must not be stepped afterwards.
pub(super) fn take_planes(engine: &mut dyn PlaneEngine) -> BitPlanes {
    let planes = engine.planes_mut();
    let empty = BitPlanes::new(planes.layout.topology, planes.layout.states, planes.limits);
    std::mem::replace(planes, empty)
}

#[derive(Clone)]
pub struct GpuTexture {
    gpu: GpuDevice,
    view: wgpu::TextureView,
}

impl GpuTexture {
    /// Returns the texture, or `None` once the window has replaced its device. A device that has only skipped work
    /// can still draw the texture.
    pub fn view(&self) -> Option<&wgpu::TextureView> {
        (!self.gpu.host.is_replaced()).then_some(&self.view)
    }
}

pub struct GpuGeneration {
    pub(super) gpu: GpuDevice,
    pub(super) plan: TexturePlan,
    pub(super) textures: Textures,
    pub(super) checkpoint: Checkpoint,
    planes: OnceLock<Arc<BitPlanes>>,
    pages: OnceLock<Option<Vec<PagePopulation>>>,
}

// The public `Universe` promises these traits. They hold because a generation changes only by filling its caches.
impl UnwindSafe for GpuGeneration {}
impl RefUnwindSafe for GpuGeneration {}

impl GpuGeneration {
    pub(super) fn new(
        gpu: GpuDevice,
        plan: TexturePlan,
        textures: Textures,
        checkpoint: Checkpoint,
    ) -> Self {
        let planes = match checkpoint.steps {
            0 => OnceLock::from(checkpoint.earlier.clone()),
            _ => OnceLock::new(),
        };
        Self {
            gpu,
            plan,
            textures,
            checkpoint,
            planes,
            pages: OnceLock::new(),
        }
    }

    pub fn layout(&self) -> &Layout {
        &self.plan.layout
    }

    /// Returns the cells. The first call reads them back, which takes as long as many steps.
    pub fn planes(&self) -> &Arc<BitPlanes> {
        self.planes.get_or_init(|| {
            let limits = self.checkpoint.earlier.limits;
            let read = transfer::download(self.gpu, &self.plan, &self.textures, limits);
            Arc::new(
                self.reported(read)
                    .unwrap_or_else(|| self.checkpoint.replay()),
            )
        })
    }

    /// Returns the most recent checkpoint, which is this generation itself if it has been read back.
    pub(super) fn latest_checkpoint(&self) -> Checkpoint {
        match self.planes.get() {
            Some(planes) => Checkpoint {
                earlier: planes.clone(),
                steps: 0,
                ..self.checkpoint
            },
            None => self.checkpoint.clone(),
        }
    }

    /// Returns the counts of the pages that hold cells, or `None` if the GPU has failed.
    fn pages(&self) -> Option<&[PagePopulation]> {
        let count = || self.reported(population::pages(self.gpu, &self.plan, &self.textures));
        self.pages.get_or_init(count).as_deref()
    }

    /// Returns each chunk that holds cells, with its slot in the atlas. Returns `None` if the GPU has failed.
    pub fn occupied_slots(&self) -> Option<Vec<(ChunkKey, u32)>> {
        Some(
            self.pages()?
                .iter()
                .map(|page| (page.key, page.slot))
                .collect(),
        )
    }

    pub fn population(&self) -> Population {
        let Some(pages) = self.pages() else {
            return self.planes().population();
        };
        Population {
            alive: pages.iter().map(|page| page.population.alive).sum(),
            fading: pages.iter().map(|page| page.population.fading).sum(),
        }
    }

    pub fn bounds(&self) -> Option<Bounds> {
        match self.pages() {
            Some(pages) => Bounds::around(pages.iter().map(|page| page.bounds)),
            None => self.planes().bounds(),
        }
    }

    /// Returns the cells' texture, unless they are split among several. A later generation overwrites the texture
    /// once no world is at this one.
    pub fn texture(&self) -> Option<(GpuTexture, Atlas)> {
        let is_usable = !self.plan.is_split() && self.gpu.host.handles().is_some();
        let texture = GpuTexture {
            gpu: self.gpu,
            view: self.textures.parts[0].view.clone(),
        };
        is_usable.then_some((texture, self.plan.atlas))
    }

    /// Counts the non-empty cells of each block, with x changing fastest. The world must be in one texture.
    pub fn block_counts(&self, grid: &BlockGrid) -> Option<Vec<u32>> {
        self.reported(population::blocks(
            self.gpu,
            &self.plan,
            &self.textures,
            grid,
        ))
    }

    fn reported<T>(&self, outcome: Result<T, GpuError>) -> Option<T> {
        outcome
            .inspect_err(|&error| self.gpu.host.report(error))
            .ok()
    }
}
