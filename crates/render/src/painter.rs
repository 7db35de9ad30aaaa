//! Renders a picture into cached images, and presents those. An unchanged picture costs only the presenting.

use std::ops::Range;
use std::sync::Arc;

use glam::UVec2;
use session::picture::Picture;
use wgpu::TextureFormat;

use crate::gpu::{Gpu, Image, ensure_size};
use crate::passes::{
    Halo, Inputs, Passes, PictureBuffers, PipelineFailures, PipelineKind, Uniform, WorldPass,
};
use crate::{Shot, Tile};

pub(crate) const IMAGE_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const SUMS_FORMAT: TextureFormat = TextureFormat::Rgba32Uint;

/// A run of rows in one pass over the fine image. A traced image has a pass for each sample, and any other has one
/// pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strip {
    pub pass: u32,
    pub rows: Range<u32>,
}

pub struct Painter {
    passes: Passes,
    world: WorldPass,
    halo: Halo,
    /// The quick image of the whole tile.
    rough: Option<Image>,
    /// The full-quality image, which replaces the rough image from the top down, a strip at a time.
    fine: Option<Image>,
    fine_share: f32,
    /// The path tracer's running sums. Each pass reads one image and draws to the other.
    sums: [Option<Image>; 2],
}

impl Painter {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        picture: &Arc<Picture>,
        failures: PipelineFailures,
    ) -> Self {
        Self::on(Gpu::new(device, queue), picture, failures)
    }

    pub fn on(gpu: Gpu, picture: &Arc<Picture>, failures: PipelineFailures) -> Self {
        Self {
            world: WorldPass::new(&gpu),
            passes: Passes::new(
                gpu.clone(),
                PictureBuffers::new(&gpu, picture, failures.clone()),
                failures,
            ),
            halo: Halo::default(),
            rough: None,
            fine: None,
            fine_share: 0.0,
            sums: [None, None],
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.passes.gpu
    }

    /// Uploads a picture, unless it is the one already loaded.
    pub fn load(&mut self, picture: &Arc<Picture>) {
        if !Arc::ptr_eq(picture, &self.passes.buffers.picture) {
            self.passes.buffers.replace(&self.passes.gpu, picture);
        }
    }

    fn uniform(&self, shot: &Shot, tile: Tile) -> Uniform {
        Uniform::new(&self.passes.buffers.picture, shot, tile)
    }

    /// Draws the rough image, with no path tracing, and returns whether the cells could be drawn.
    ///
    /// A shot that is not final must be drawn as one tile, and also updates the halo.
    pub fn draw(&mut self, shot: &Shot, tile: Tile) -> bool {
        self.draw_areas(shot, tile, &[Tile::whole(tile.size.as_vec2())])
    }

    /// Draws some areas of the rough image, and keeps the rest. The halo is right once all of it has been drawn.
    pub(crate) fn draw_areas(&mut self, shot: &Shot, tile: Tile, areas: &[Tile]) -> bool {
        let gpu = self.passes.gpu.clone();
        let rough = ensure_size(&mut self.rough, tile.size, || {
            gpu.render_target(tile.size, IMAGE_FORMAT)
        });
        let uniform = self.uniform(shot, tile);
        let mut encoder = gpu.encoder();
        let has_cells =
            self.world
                .draw(&mut self.passes, &mut encoder, shot, uniform, &rough, areas);
        if !shot.is_final && shot.look.glow_share() > 0.0 {
            self.halo
                .gather(&mut self.passes, &mut encoder, shot, &rough);
        }
        gpu.submit(encoder);
        self.fine_share = 0.0;
        self.sums = [None, None];
        has_cells.is_some()
    }

    /// Draws the next strip of a volume's fine image, and returns whether it could be drawn.
    pub fn refine(&mut self, shot: &Shot, tile: Tile, strip: Strip) -> bool {
        let Strip { pass, rows } = strip;
        let area = Tile {
            corner: UVec2::new(0, rows.start),
            size: UVec2::new(tile.size.x, rows.end - rows.start),
        };
        let is_drawn = self.refine_areas(shot, tile, pass, &[area]);
        if is_drawn && pass == 0 {
            self.fine_share = rows.end as f32 / tile.size.y as f32;
        }
        is_drawn
    }

    /// Draws some areas of one pass over the fine image. The image may be presented only once the first pass is
    /// complete.
    pub(crate) fn refine_areas(
        &mut self,
        shot: &Shot,
        tile: Tile,
        pass: u32,
        areas: &[Tile],
    ) -> bool {
        if self.passes.buffers.is_missing {
            return false;
        }
        let gpu = self.passes.gpu.clone();
        let fine = ensure_size(&mut self.fine, tile.size, || {
            gpu.render_target(tile.size, IMAGE_FORMAT)
        });
        let mut uniform = self.uniform(shot, tile);
        uniform.sample_index = pass;
        let mut encoder = gpu.encoder();
        let drawn = if shot.look.is_traced() {
            self.passes.set_uniform(&uniform);
            self.trace(&mut encoder, &fine, pass, areas)
        } else {
            self.world
                .draw(&mut self.passes, &mut encoder, shot, uniform, &fine, areas)
        };
        gpu.submit(encoder);
        if drawn.is_some() && pass == 0 {
            self.fine_share = 1.0;
        }
        drawn.is_some()
    }

    fn trace(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        fine: &Image,
        pass: u32,
        areas: &[Tile],
    ) -> Option<()> {
        let size = fine.size();
        let mut sums = self.sums.each_mut().map(|slot| {
            ensure_size(slot, size, || {
                self.passes.gpu.render_target(size, SUMS_FORMAT)
            })
        });
        sums.rotate_left(pass as usize % 2);
        let [earlier, later] = &sums;
        [
            (PipelineKind::Trace, earlier, later),
            (PipelineKind::Resolve, later, fine),
        ]
        .into_iter()
        .try_for_each(|(kind, source, target)| {
            let inputs = Inputs {
                integer_image: Some(source),
                ..Inputs::default()
            };
            self.passes
                .draw_fullscreen(encoder, kind, inputs, &target.view, Some(areas))
        })
    }

    /// Stretches what has been drawn over the whole target, and returns whether it could. Submit the encoder before
    /// drawing again.
    pub fn present(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
        tile: Tile,
        target: &wgpu::TextureView,
    ) -> bool {
        let mut uniform = self.uniform(shot, tile);
        uniform.fine_share = self.fine_share;
        self.passes.set_uniform(&uniform);
        let inputs = Inputs {
            integer_image: None,
            soft_map: self.halo.image(),
            rough_image: self.rough.as_ref(),
            fine_image: self.fine.as_ref().filter(|_| self.fine_share > 0.0),
        };
        self.passes
            .draw_fullscreen(encoder, PipelineKind::Present, inputs, target, None)
            .is_some()
    }
}
