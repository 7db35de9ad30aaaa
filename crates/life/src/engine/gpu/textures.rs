//! The textures that hold one generation, and the passes that read them.

use std::ops::Range;

use wgpu::{BindingResource, BufferUsages, TextureUsages};

use super::device::{DeviceHandles, Submission};
use super::plan::TexturePlan;

pub struct Part {
    pub pages: Range<u32>,
    pub texture: wgpu::Texture,
    pub view: wgpu::TextureView,
}

pub struct Textures {
    pub parts: Vec<Part>,
}

impl Textures {
    /// Creates textures, which must be filled completely before use. No step writes the texels outside the world, and
    /// those must be empty.
    pub fn new(device: &DeviceHandles, plan: &TexturePlan) -> Self {
        let part = |pages: Range<u32>| {
            let [width, height] = plan.atlas.size(pages.end - pages.start);
            let texture = device.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("cells"),
                size: wgpu::Extent3d {
                    width,
                    height,
                    depth_or_array_layers: 1,
                },
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: plan.format().0,
                usage: TextureUsages::TEXTURE_BINDING
                    | TextureUsages::STORAGE_BINDING
                    | TextureUsages::COPY_SRC
                    | TextureUsages::COPY_DST,
                view_formats: &[],
            });
            let view = texture.create_view(&Default::default());
            Part {
                pages,
                texture,
                view,
            }
        };
        Self {
            parts: plan.parts().map(part).collect(),
        }
    }

    /// Binds a part as `cells.wgsl` reads it, and then `more`, which starts with a receipt's tally.
    pub fn bind(
        &self,
        device: &DeviceHandles,
        pipeline: &wgpu::ComputePipeline,
        part: usize,
        more: &[BindingResource],
    ) -> wgpu::BindGroup {
        let count = self.parts.len();
        let parts = [part, part + count - 1, part + 1].map(|index| &self.parts[index % count]);
        let pages = parts.map(|part| [part.pages.start, part.pages.end - part.pages.start]);
        let pages = uniform(device, pages.as_flattened());
        let resources = std::iter::once(pages.as_entire_binding())
            .chain(parts.map(|part| BindingResource::TextureView(&part.view)))
            .chain(more.iter().cloned());
        let entry = |(binding, resource)| wgpu::BindGroupEntry { binding, resource };
        let entries: Vec<_> = (0..).zip(resources).map(entry).collect();
        device.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &entries,
        })
    }
}

pub fn uniform(device: &DeviceHandles, numbers: &[u32]) -> wgpu::Buffer {
    buffer_of(device, numbers, BufferUsages::UNIFORM)
}

pub fn buffer_of(device: &DeviceHandles, numbers: &[u32], usage: BufferUsages) -> wgpu::Buffer {
    // Mapping it at creation would panic on a lost device.
    let buffer = device.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: size_of_val(numbers) as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    device
        .queue
        .write_buffer(&buffer, 0, bytemuck::cast_slice(numbers));
    buffer
}

/// Dispatches each bind group in turn, on its number of workgroups. Each workgroup adds one to the receipt's tally.
pub fn dispatch<'a>(
    Submission { encoder, receipt }: &mut Submission,
    pipeline: &wgpu::ComputePipeline,
    runs: impl IntoIterator<Item = &'a (wgpu::BindGroup, [u32; 3])>,
) {
    let mut pass = encoder.begin_compute_pass(&Default::default());
    pass.set_pipeline(pipeline);
    for (bindings, [x, y, z]) in runs {
        pass.set_bind_group(0, bindings, &[]);
        pass.dispatch_workgroups(*x, *y, *z);
        receipt.expected_tally += x * y * z;
    }
}
