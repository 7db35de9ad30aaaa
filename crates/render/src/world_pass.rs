//! The pass that draws the cells, the backdrop and the box.

use glam::Vec3;
use session::picture::Content;
use wgpu::{TextureDimension, TextureFormat};

use crate::failures::PipelineKind;
use crate::gpu::{Gpu, Image, sized};
use crate::ground_shadow::{GroundShadow, MAP_SIDE};
use crate::passes::{Inputs, Passes, kept};
use crate::pipelines::{DEPTH_FORMAT, Output};
use crate::uniform::Uniform;
use crate::{Shot, Tile};

/// For the edges of cubes. Rays and planes smooth their own.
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
            shadow: gpu.data(
                [side, side, 1],
                TextureDimension::D2,
                TextureFormat::Rg8Unorm,
            ),
            multisampled: None,
            depth: None,
        }
    }

    /// Only a volume can be drawn a few areas at a time. `None` if there is no pipeline for the cells.
    pub fn draw(
        &mut self,
        passes: &mut Passes,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
        mut uniform: Uniform,
        target: &Image,
        areas: &[Tile],
    ) -> Option<()> {
        let picture = passes.uploaded.picture.clone();
        if shot.has_ground() && !picture.is_flat() {
            self.cast_shadow(passes, &mut uniform);
        }
        passes.set_uniform(&uniform);
        passes
            .uploaded
            .order_cubes(&passes.gpu, shot.axes()[2].z < 0.0);
        let is_cubes = matches!(picture.content, Content::Cubes { .. });
        let output = Output {
            format: target.texture.format(),
            samples: if is_cubes { CUBE_SAMPLES } else { 1 },
            has_depth: !picture.is_flat(),
            is_lean: !shot.look.metal && (is_cubes || !shot.look.has_shadows()),
        };
        let mut pass = self.begin(&passes.gpu, encoder, target, output);
        let inputs = Inputs {
            soft_map: Some(&self.shadow),
            ..Inputs::default()
        };
        pass.set_bind_group(0, &passes.bind(inputs), &[]);

        let has_walls = !picture.is_flat() && picture.walls != [0; 3] && !shot.look.hides_walls;
        let mut has_cells = Some(());
        for area in areas {
            area.scissor(&mut pass);
            has_cells = draw_cells(passes, &mut pass, output);
        }
        if has_walls && let Some(walls) = passes.pipelines.get(PipelineKind::Walls, output) {
            pass.set_pipeline(&walls);
            for area in areas {
                area.scissor(&mut pass);
                pass.draw(0..4, 0..12);
            }
        }
        passes.end(pass, output, areas);
        // A pass of its own spares it the multisampling. Rays and planes draw theirs with their cells.
        if is_cubes {
            passes.cover(encoder, PipelineKind::Backdrop, inputs, &target.view, None);
        }
        has_cells
    }

    fn cast_shadow(&self, passes: &Passes, uniform: &mut Uniform) {
        let picture = &passes.uploaded.picture;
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
        output: Output,
    ) -> wgpu::RenderPass<'a> {
        let size = target.size();
        let scratch = |format| move || gpu.scratch(size, format, output.samples);
        self.depth
            .take_if(|depth| depth.texture.sample_count() != output.samples);
        let depth = output
            .has_depth
            .then(|| sized(&mut self.depth, size, scratch(DEPTH_FORMAT)));
        let multisampled = (output.samples > 1)
            .then(|| sized(&mut self.multisampled, size, scratch(output.format)));
        let colour = match &multisampled {
            Some(multisampled) => wgpu::RenderPassColorAttachment {
                view: &multisampled.view,
                depth_slice: None,
                resolve_target: Some(&target.view),
                ops: cleared_and_dropped(wgpu::Color::TRANSPARENT),
            },
            None => kept(&target.view),
        };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("world"),
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: depth.as_ref().map(|depth| {
                wgpu::RenderPassDepthStencilAttachment {
                    view: &depth.view,
                    depth_ops: Some(cleared_and_dropped(0.0)),
                    stencil_ops: None,
                }
            }),
            ..Default::default()
        })
    }
}

fn cleared_and_dropped<T>(value: T) -> wgpu::Operations<T> {
    wgpu::Operations {
        load: wgpu::LoadOp::Clear(value),
        store: wgpu::StoreOp::Discard,
    }
}

fn draw_cells(passes: &mut Passes, pass: &mut wgpu::RenderPass, output: Output) -> Option<()> {
    let mut pipeline = |kind| passes.pipelines.get(kind, output);
    match &passes.uploaded.picture.content {
        Content::Cubes { cubes, .. } if cubes.is_empty() => {}
        Content::Cubes { cubes, .. } => {
            pass.set_pipeline(&pipeline(PipelineKind::Cubes)?);
            passes.uploaded.draw_cubes(pass, cubes.len());
        }
        Content::Volume(_) if passes.uploaded.is_missing => return None,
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
