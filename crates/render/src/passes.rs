//! Records passes, with the shot and the textures that they read.

use glam::UVec2;
use wgpu::{BufferUsages, TextureDimension, TextureFormat};

use crate::Tile;
use crate::failures::{PipelineFailures, PipelineKind};
use crate::gpu::{Gpu, Image};
use crate::pipelines::{Output, Pipelines};
use crate::uniform::Uniform;
use crate::uploaded::Uploaded;

/// What a pass reads apart from the picture. The shaders give them these names.
#[derive(Clone, Copy, Default)]
pub(crate) struct Inputs<'a> {
    /// The picture's raster, unless given.
    pub whole_numbers: Option<&'a Image>,
    pub soft_map: Option<&'a Image>,
    pub rough_image: Option<&'a Image>,
    pub fine_image: Option<&'a Image>,
}

pub(crate) struct Passes {
    pub gpu: Gpu,
    pub pipelines: Pipelines,
    pub uploaded: Uploaded,
    uniform: wgpu::Buffer,
    sampler: wgpu::Sampler,
    /// It stands in for an input that a pass does not read.
    blank: Image,
}

impl Passes {
    pub fn new(gpu: Gpu, uploaded: Uploaded, failures: PipelineFailures) -> Self {
        Self {
            pipelines: Pipelines::new(&gpu.device, failures),
            uploaded,
            uniform: gpu.buffer(size_of::<Uniform>(), BufferUsages::UNIFORM),
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            blank: gpu.data([1; 3], TextureDimension::D2, TextureFormat::Rg8Unorm),
            gpu,
        }
    }

    /// It holds for all that is submitted until the next one is set.
    pub fn set_uniform(&self, uniform: &Uniform) {
        self.gpu
            .queue
            .write_buffer(&self.uniform, 0, bytemuck::bytes_of(uniform));
    }

    pub fn bind(&self, inputs: Inputs) -> wgpu::BindGroup {
        let views = [
            &self.uploaded.pages.view,
            self.uploaded.atlas(),
            &inputs.whole_numbers.unwrap_or(&self.uploaded.raster).view,
            &inputs.soft_map.unwrap_or(&self.blank).view,
            &inputs.rough_image.unwrap_or(&self.blank).view,
            &inputs.fine_image.unwrap_or(&self.blank).view,
        ];
        let resources = std::iter::once(self.uniform.as_entire_binding())
            .chain(views.map(wgpu::BindingResource::TextureView))
            .chain([wgpu::BindingResource::Sampler(&self.sampler)]);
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

    /// Runs a shader over a target, or over some areas of it. `None` if the driver cannot compile it.
    pub fn cover(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        kind: PipelineKind,
        inputs: Inputs,
        target: &wgpu::TextureView,
        areas: Option<&[Tile]>,
    ) -> Option<()> {
        let fits_target = |image: &Image| image.texture.size() == target.texture().size();
        let output = Output {
            is_lean: inputs.fine_image.is_none() && inputs.rough_image.is_some_and(fits_target),
            format: target.texture().format(),
            samples: 1,
            has_depth: false,
        };
        let pipeline = self.pipelines.get(kind, output)?;
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(kept(target))],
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
        self.end(pass, output, areas);
        Some(())
    }

    /// Ends a pass that drew `areas`, with its mark on the receipt if there is one.
    pub fn end(&self, mut pass: wgpu::RenderPass, output: Output, areas: &[Tile]) {
        if let (Some(mut receipts), Some(&last)) = (self.gpu.receipts(), areas.last()) {
            receipts.stamp(&mut pass, output, last);
        }
    }
}

/// A target that keeps whatever is not drawn over.
pub fn kept(view: &wgpu::TextureView) -> wgpu::RenderPassColorAttachment<'_> {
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
