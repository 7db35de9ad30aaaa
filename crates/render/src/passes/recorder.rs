//! Records render passes, and binds the uniform and the textures that they read.

use glam::UVec2;
use wgpu::{BufferUsages, TextureDimension, TextureFormat};

use super::failures::{PipelineFailures, PipelineKind};
use super::picture_buffers::PictureBuffers;
use super::pipelines::{Pipelines, Variant};
use super::uniform::Uniform;
use crate::Tile;
use crate::gpu::{Gpu, Image};

/// The textures that a pass reads besides the picture. The shaders use the same names.
#[derive(Clone, Copy, Default)]
pub(crate) struct Inputs<'a> {
    /// An integer texture. The default is the picture's raster.
    pub integer_image: Option<&'a Image>,
    pub soft_map: Option<&'a Image>,
    pub rough_image: Option<&'a Image>,
    pub fine_image: Option<&'a Image>,
}

pub(crate) struct Passes {
    pub gpu: Gpu,
    pub pipelines: Pipelines,
    pub buffers: PictureBuffers,
    uniform: wgpu::Buffer,
    sampler: wgpu::Sampler,
    /// The placeholder for an input that a pass does not read.
    blank: Image,
}

impl Passes {
    pub fn new(gpu: Gpu, buffers: PictureBuffers, failures: PipelineFailures) -> Self {
        Self {
            pipelines: Pipelines::new(&gpu.device, failures),
            buffers,
            uniform: gpu.buffer(size_of::<Uniform>(), BufferUsages::UNIFORM),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            blank: gpu.data_texture([1; 3], TextureDimension::D2, TextureFormat::Rg8Unorm),
            gpu,
        }
    }

    /// Sets the uniform for everything submitted until the next call.
    pub fn set_uniform(&self, uniform: &Uniform) {
        self.gpu
            .queue
            .write_buffer(&self.uniform, 0, bytemuck::bytes_of(uniform));
    }

    pub fn bind(&self, inputs: Inputs) -> wgpu::BindGroup {
        let views = [
            &self.buffers.pages.view,
            self.buffers.atlas(),
            &inputs.integer_image.unwrap_or(&self.buffers.raster).view,
            &inputs.soft_map.unwrap_or(&self.blank).view,
            &inputs.rough_image.unwrap_or(&self.blank).view,
            &inputs.fine_image.unwrap_or(&self.blank).view,
        ];
        let resources = std::iter::once(self.uniform.as_entire_binding())
            .chain(views.map(wgpu::BindingResource::TextureView))
            .chain([wgpu::BindingResource::Sampler(&self.sampler)])
            .chain(
                [&self.buffers.brick_table.view, &self.buffers.bricks.view]
                    .map(wgpu::BindingResource::TextureView),
            );
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.gpu
            .device
            .create_bind_group(&wgpu::BindGroupDescriptor {
                label: Some("shot"),
                layout: &self.pipelines.bindings,
                entries: &entries,
            })
    }

    /// Runs a fragment shader over a target, or over some areas of it. Returns `None` if the driver cannot compile
    /// the shader.
    pub fn draw_fullscreen(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        kind: PipelineKind,
        inputs: Inputs,
        target: &wgpu::TextureView,
        areas: Option<&[Tile]>,
    ) -> Option<()> {
        let fits_target = |image: &Image| image.texture.size() == target.texture().size();
        let variant = Variant {
            is_lean: inputs.fine_image.is_none() && inputs.rough_image.is_some_and(fits_target),
            format: target.texture().format(),
            samples: 1,
            has_depth: false,
            shape: self.buffers.shape,
        };
        let pipeline = self.pipelines.get(kind, variant)?;
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(loaded_attachment(target))],
            ..Default::default()
        });
        pass.set_bind_group(0, &self.bind(inputs), &[]);
        pass.set_pipeline(&pipeline);
        let whole = [Tile {
            corner: UVec2::ZERO,
            size: UVec2::new(target.texture().width(), target.texture().height()),
        }];
        let areas = areas.unwrap_or(&whole);
        for area in areas {
            area.scissor(&mut pass);
            pass.draw(0..3, 0..1);
        }
        self.end(pass, variant, areas);
        Some(())
    }

    /// Ends a pass that drew `areas`, stamping the receipt if there is one.
    pub fn end(&self, mut pass: wgpu::RenderPass, variant: Variant, areas: &[Tile]) {
        if let (Some(mut receipts), Some(&last)) = (self.gpu.receipts(), areas.last()) {
            receipts.stamp(&mut pass, variant, last);
        }
    }
}

/// Returns an attachment that keeps the pixels that are not drawn over.
pub fn loaded_attachment(view: &wgpu::TextureView) -> wgpu::RenderPassColorAttachment<'_> {
    wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: wgpu::Operations {
            load: wgpu::LoadOp::Load,
            store: wgpu::StoreOp::Store,
        },
    }
}
