//! Draws the glow around live cells, as a small, blurred copy of them.

use glam::{UVec2, Vec2};

use super::failures::PipelineKind;
use super::recorder::{Inputs, Passes};
use crate::Shot;
use crate::gpu::{Image, ensure_size};

/// The halo's texels along the shorter side of the view. A fixed number makes the halo look the same at any
/// resolution.
const TEXELS: f32 = 64.0;
const MAX_SIDE: f32 = 256.0;

/// The pixels of a sketch along each texel of the halo.
const SKETCH_PIXELS: f32 = 6.0;

/// Eight bits a channel would show bands in the dark, and WebGL2 may be unable to render to floats.
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgb10a2Unorm;

#[derive(Default)]
pub(crate) struct Halo {
    /// Each pass reads one image and draws to the other. The first image ends up with the result.
    images: [Option<Image>; 2],
}

impl Halo {
    fn size_for(shot: &Shot) -> UVec2 {
        let size = shot.size * TEXELS / shot.room.min_element();
        size.clamp(Vec2::ONE, Vec2::splat(MAX_SIDE)).as_uvec2()
    }

    /// Returns a small shot of the whole view, or `None` if nothing glows. An export takes its halo from this sketch,
    /// so that its tiles show no seams.
    pub fn sketch_of(shot: &Shot) -> Option<Shot> {
        let factor =
            SKETCH_PIXELS * Self::size_for(shot).max_element() as f32 / shot.size.max_element();
        (shot.look.glow_share() > 0.0).then(|| Shot {
            is_final: false,
            is_transparent: false,
            is_supersampled: false,
            ..shot.scaled(factor.min(1.0))
        })
    }

    pub fn image(&self) -> Option<&Image> {
        self.images[0].as_ref()
    }

    /// Makes the halo from `world`, an image of the whole shot whose alpha marks the live cells.
    pub fn gather(
        &mut self,
        passes: &mut Passes,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
        world: &Image,
    ) {
        let size = Self::size_for(shot);
        let [first, second] = self
            .images
            .each_mut()
            .map(|slot| ensure_size(slot, size, || passes.gpu.render_target(size, FORMAT)));
        let steps = [
            (PipelineKind::GatherHalo, &second, &first),
            (PipelineKind::BlurAcross, &first, &second),
            (PipelineKind::BlurDown, &second, &first),
        ];
        let is_made = steps.into_iter().try_for_each(|(kind, source, target)| {
            let inputs = Inputs {
                soft_map: Some(source),
                rough_image: Some(world),
                ..Inputs::default()
            };
            passes.draw_fullscreen(encoder, kind, inputs, &target.view, None)
        });
        if is_made.is_none() {
            *self = Self::default();
        }
    }
}
