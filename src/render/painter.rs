//! Draws a picture into images of its own, and presents those. A picture that has not changed costs only the presenting.

use std::ops::Range;
use std::sync::Arc;

use wgpu::TextureFormat;

use super::failures::{PipelineFailures, PipelineKind};
use super::gpu::{Gpu, Image, sized};
use super::halo::Halo;
use super::passes::{Inputs, Passes};
use super::uniform::Uniform;
use super::uploaded::Uploaded;
use super::world_pass::WorldPass;
use super::{Shot, Tile};
use crate::picture::Picture;

pub(super) const IMAGE_FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;
const SUMS_FORMAT: TextureFormat = TextureFormat::Rgba32Uint;

/// Pixels of the sketch along each texel of the halo that it is for.
const SKETCH_PIXELS: f32 = 6.0;

/// Some rows of one pass over a fine image. A traced image has a pass for each sample, and any other has one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strip {
    pub pass: u32,
    pub rows: Range<u32>,
}

pub struct Painter {
    passes: Passes,
    world: WorldPass,
    halo: Halo,
    /// The whole tile, drawn in one go.
    rough: Option<Image>,
    /// It replaces the rough one from the top down, a strip at a time.
    fine: Option<Image>,
    fine_share: f32,
    /// Each pass of the path tracer reads one and draws to the other.
    sums: [Option<Image>; 2],
}

impl Painter {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        picture: &Arc<Picture>,
        failures: PipelineFailures,
    ) -> Self {
        let gpu = Gpu {
            device: device.clone(),
            queue: queue.clone(),
        };
        Self {
            world: WorldPass::new(&gpu),
            passes: Passes::new(
                gpu.clone(),
                Uploaded::new(&gpu, picture, failures.clone()),
                failures,
            ),
            halo: Halo::default(),
            rough: None,
            fine: None,
            fine_share: 0.0,
            sums: [None, None],
        }
    }

    /// Does nothing if it has this picture already.
    pub fn load(&mut self, picture: &Arc<Picture>) {
        if !Arc::ptr_eq(picture, &self.passes.uploaded.picture) {
            self.passes.uploaded.replace(&self.passes.gpu, picture);
        }
    }

    fn uniform(&self, shot: &Shot, tile: Tile) -> Uniform {
        Uniform::new(&self.passes.uploaded.picture, shot, tile)
    }

    /// Draws the rough image, with no tracing. A shot that is not final must be drawn whole, and gives the halo too.
    ///
    /// Returns whether the cells could be drawn.
    pub fn draw(&mut self, shot: &Shot, tile: Tile) -> bool {
        let gpu = self.passes.gpu.clone();
        let rough = sized(&mut self.rough, tile.size, || {
            gpu.canvas(tile.size, IMAGE_FORMAT)
        });
        let uniform = self.uniform(shot, tile);
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let has_cells = self.world.draw(
            &mut self.passes,
            &mut encoder,
            shot,
            uniform,
            &rough,
            0..tile.size.y,
        );
        if !shot.is_final && shot.look.glow_share() > 0.0 {
            self.halo
                .gather(&mut self.passes, &mut encoder, shot, &rough);
        }
        gpu.queue.submit([encoder.finish()]);
        self.fine_share = 0.0;
        self.sums = [None, None];
        has_cells.is_some()
    }

    /// Takes the halo of a final shot from a small sketch of all of it, so that its tiles show no seams.
    pub fn sketch_halo(&mut self, shot: &Shot) {
        if shot.look.glow_share() > 0.0 {
            let factor =
                SKETCH_PIXELS * Halo::size_for(shot).max_element() as f32 / shot.size.max_element();
            let sketch = Shot {
                is_final: false,
                is_transparent: false,
                is_supersampled: false,
                ..shot.scaled(factor.min(1.0))
            };
            self.draw(&sketch, Tile::whole(sketch.size));
        }
    }

    /// Draws a strip of a volume's fine image, after those before it. Returns whether it could.
    pub fn refine(&mut self, shot: &Shot, tile: Tile, strip: Strip) -> bool {
        if self.passes.uploaded.is_missing {
            return false;
        }
        let gpu = self.passes.gpu.clone();
        let fine = sized(&mut self.fine, tile.size, || {
            gpu.canvas(tile.size, IMAGE_FORMAT)
        });
        let mut uniform = self.uniform(shot, tile);
        uniform.sample_index = strip.pass;
        let mut encoder = gpu.device.create_command_encoder(&Default::default());
        let drawn = if shot.look.is_traced() {
            self.passes.set_uniform(&uniform);
            self.trace(&mut encoder, &fine, &strip)
        } else {
            self.world.draw(
                &mut self.passes,
                &mut encoder,
                shot,
                uniform,
                &fine,
                strip.rows.clone(),
            )
        };
        gpu.queue.submit([encoder.finish()]);
        if drawn.is_some() && strip.pass == 0 {
            self.fine_share = strip.rows.end as f32 / tile.size.y as f32;
        }
        drawn.is_some()
    }

    fn trace(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        fine: &Image,
        strip: &Strip,
    ) -> Option<()> {
        let size = fine.size();
        let mut sums = self
            .sums
            .each_mut()
            .map(|slot| sized(slot, size, || self.passes.gpu.canvas(size, SUMS_FORMAT)));
        sums.rotate_left(strip.pass as usize % 2);
        let [earlier, later] = &sums;
        [
            (PipelineKind::Trace, earlier, later),
            (PipelineKind::Develop, later, fine),
        ]
        .into_iter()
        .try_for_each(|(kind, source, target)| {
            let inputs = Inputs {
                whole_numbers: Some(source),
                ..Inputs::default()
            };
            self.passes.cover(
                encoder,
                kind,
                inputs,
                &target.view,
                Some(strip.rows.clone()),
            )
        })
    }

    /// Stretches what has been drawn over the whole target. Submit the encoder before drawing again.
    ///
    /// Returns whether it could.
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
            whole_numbers: None,
            soft_map: self.halo.image(),
            rough_image: self.rough.as_ref(),
            fine_image: self.fine.as_ref().filter(|_| self.fine_share > 0.0),
        };
        self.passes
            .cover(encoder, PipelineKind::Present, inputs, target, None)
            .is_some()
    }
}
