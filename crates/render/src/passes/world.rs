//! The pass that draws the cells, the backdrop and the box.

use glam::Vec3;
use session::picture::Content;
use wgpu::{TextureDimension, TextureFormat};

use super::failures::PipelineKind;
use super::ground_shadow::{GroundShadow, MAP_SIDE};
use super::pipelines::{DEPTH_FORMAT, Variant};
use super::recorder::{Inputs, Passes, loaded_attachment};
use super::uniform::Uniform;
use crate::gpu::{Gpu, Image, ensure_size};
use crate::{Shot, Tile};

/// The multisampling of cubes. The volume and 2D shaders smooth their own edges.
const CUBE_SAMPLES: u32 = 4;

pub(crate) struct WorldPass {
    shadow: Image,
    multisampled: Option<Image>,
    depth: Option<Image>,
}

impl WorldPass {
    pub fn new(gpu: &Gpu) -> Self {
        let side = MAP_SIDE as u32;
        Self {
            shadow: gpu.data_texture(
                [side, side, 1],
                TextureDimension::D2,
                TextureFormat::Rg8Unorm,
            ),
            multisampled: None,
            depth: None,
        }
    }

    /// Draws `areas` of the target, which must cover all of it unless the picture is a volume. Returns `None` if the
    /// cells have no pipeline.
    pub fn draw(
        &mut self,
        passes: &mut Passes,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
        mut uniform: Uniform,
        target: &Image,
        areas: &[Tile],
    ) -> Option<()> {
        let picture = passes.buffers.picture.clone();
        if shot.has_ground() && !picture.is_flat() {
            self.cast_shadow(passes, &mut uniform);
        }
        passes.set_uniform(&uniform);
        passes
            .buffers
            .order_cubes(&passes.gpu, shot.axes()[2].z < 0.0);
        let is_cubes = matches!(picture.content, Content::Cubes { .. });
        let variant = Variant {
            format: target.texture.format(),
            samples: if is_cubes { CUBE_SAMPLES } else { 1 },
            has_depth: !picture.is_flat(),
            is_lean: !shot.look.metal && (is_cubes || !shot.look.has_shadows()),
            shape: passes.buffers.shape,
        };
        let mut pass = self.begin(&passes.gpu, encoder, target, variant);
        let inputs = Inputs {
            soft_map: Some(&self.shadow),
            ..Inputs::default()
        };
        pass.set_bind_group(0, &passes.bind(inputs), &[]);

        let has_walls = !picture.is_flat() && picture.walls != [0; 3] && !shot.look.hides_walls;
        let mut has_cells = Some(());
        for area in areas {
            area.scissor(&mut pass);
            has_cells = draw_cells(passes, &mut pass, variant);
        }
        if has_walls && let Some(walls) = passes.pipelines.get(PipelineKind::Walls, variant) {
            pass.set_pipeline(&walls);
            for area in areas {
                area.scissor(&mut pass);
                pass.draw(0..4, 0..12);
            }
        }
        passes.end(pass, variant, areas);
        // Behind cubes, the backdrop gets a pass of its own, which avoids multisampling. The volume and 2D shaders
        // draw the backdrop themselves.
        if is_cubes {
            passes.draw_fullscreen(encoder, PipelineKind::Backdrop, inputs, &target.view, None);
        }
        has_cells
    }

    fn cast_shadow(&self, passes: &Passes, uniform: &mut Uniform) {
        let picture = &passes.buffers.picture;
        let to_sun = Vec3::from(uniform.to_sun);
        let shadow = picture
            .outline
            .as_ref()
            .map_or_else(GroundShadow::none, |outline| {
                GroundShadow::cast(outline, picture.origin(), uniform.ground_level, to_sun)
            });
        passes.gpu.fill(&self.shadow, shadow.texels.as_flattened());
        uniform.shadow_corner = shadow.corner.into();
        uniform.shadow_side = shadow.side;
    }

    fn begin<'a>(
        &mut self,
        gpu: &Gpu,
        encoder: &'a mut wgpu::CommandEncoder,
        target: &Image,
        variant: Variant,
    ) -> wgpu::RenderPass<'a> {
        let size = target.size();
        let transient_target = |format| move || gpu.transient_target(size, format, variant.samples);
        self.depth
            .take_if(|depth| depth.texture.sample_count() != variant.samples);
        let depth = variant
            .has_depth
            .then(|| ensure_size(&mut self.depth, size, transient_target(DEPTH_FORMAT)));
        let multisampled = (variant.samples > 1).then(|| {
            ensure_size(
                &mut self.multisampled,
                size,
                transient_target(variant.format),
            )
        });
        let colour = match &multisampled {
            Some(multisampled) => wgpu::RenderPassColorAttachment {
                view: &multisampled.view,
                depth_slice: None,
                resolve_target: Some(&target.view),
                ops: clear_and_discard(wgpu::Color::TRANSPARENT),
            },
            None => loaded_attachment(&target.view),
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("world"),
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: depth.as_ref().map(|depth| {
                wgpu::RenderPassDepthStencilAttachment {
                    view: &depth.view,
                    depth_ops: Some(clear_and_discard(0.0)),
                    stencil_ops: None,
                }
            }),
            ..Default::default()
        })
    }
}

fn clear_and_discard<T>(value: T) -> wgpu::Operations<T> {
    wgpu::Operations {
        load: wgpu::LoadOp::Clear(value),
        store: wgpu::StoreOp::Discard,
    }
}

fn draw_cells(passes: &mut Passes, pass: &mut wgpu::RenderPass, variant: Variant) -> Option<()> {
    let mut pipeline = |kind| passes.pipelines.get(kind, variant);
    match &passes.buffers.picture.content {
        Content::Cubes { cubes, .. } if cubes.is_empty() => {}
        Content::Cubes { cubes, .. } => {
            pass.set_pipeline(&pipeline(PipelineKind::Cubes)?);
            passes.buffers.draw_cubes(pass, cubes.len());
        }
        Content::Volume(_) if passes.buffers.is_missing => return None,
        Content::Volume(_) => {
            pass.set_pipeline(&pipeline(PipelineKind::Volume)?);
            pass.draw(0..3, 0..1);
        }
        Content::Flat(_) => {
            pass.set_pipeline(
                &pipeline(PipelineKind::Flat).or_else(|| pipeline(PipelineKind::PlainFlat))?,
            );
            pass.draw(0..3, 0..1);
        }
    }
    Some(())
}
