//! Keeps a picture on the GPU and draws it.

use std::sync::Arc;

use wgpu::{BufferUsages, TextureDimension, TextureFormat};

use super::failures::{PipelineFailures, PipelineKind};
use super::pipelines::Pipelines;
use super::uniform::Uniform;
use super::{Shot, Tile};
use crate::picture::{Content, Picture};

/// Two triangles for each of three faces.
const CUBE_INDICES: [u16; 18] = [0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7, 8, 9, 10, 10, 9, 11];

const VOLUME_TEXELS_PER_ROW: u32 = 2048;

/// In the order of their bindings.
const PAGES: usize = 0;
const TEXELS: usize = 1;
const RASTER: usize = 2;
const TEXTURE_KINDS: [(TextureFormat, TextureDimension); 3] = [
    (TextureFormat::R32Uint, TextureDimension::D3),
    (TextureFormat::Rgba32Uint, TextureDimension::D2),
    (TextureFormat::Rg8Uint, TextureDimension::D2),
];

pub struct Painter {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    picture: Arc<Picture>,
    uniform: wgpu::Buffer,
    indices: wgpu::Buffer,
    /// It only grows.
    instances: wgpu::Buffer,
    textures: [wgpu::Texture; 3],
    bind_group: Option<wgpu::BindGroup>,
}

impl Painter {
    pub fn new(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        picture: &Arc<Picture>,
        failures: PipelineFailures,
    ) -> Self {
        let indices = buffer(device, size_of_val(&CUBE_INDICES), BufferUsages::INDEX);
        queue.write_buffer(&indices, 0, bytemuck::cast_slice(&CUBE_INDICES));
        let mut painter = Self {
            device: device.clone(),
            queue: queue.clone(),
            pipelines: Pipelines::new(device, failures),
            picture: picture.clone(),
            uniform: buffer(device, size_of::<Uniform>(), BufferUsages::UNIFORM),
            indices,
            instances: buffer(device, 1 << 16, BufferUsages::VERTEX),
            textures: [PAGES, TEXELS, RASTER].map(|slot| texture(device, slot, [1; 3])),
            bind_group: None,
        };
        painter.upload();
        painter
    }

    /// Does nothing if it has this picture already.
    pub fn load(&mut self, picture: &Arc<Picture>) {
        if !Arc::ptr_eq(picture, &self.picture) {
            self.picture = picture.clone();
            self.upload();
        }
    }

    fn upload(&mut self) {
        match &self.picture.clone().content {
            Content::Cubes { cubes, .. } => {
                let bytes: &[u8] = bytemuck::cast_slice(cubes);
                if bytes.len() as u64 > self.instances.size() {
                    self.instances = buffer(
                        &self.device,
                        bytes.len().next_power_of_two(),
                        BufferUsages::VERTEX,
                    );
                }
                self.queue.write_buffer(&self.instances, 0, bytes);
            }
            Content::Volume(volume) => {
                self.fill(
                    PAGES,
                    volume.page_counts,
                    bytemuck::cast_slice(&volume.pages),
                );
                let rows = (volume.texels.len() as u32)
                    .div_ceil(VOLUME_TEXELS_PER_ROW)
                    .max(1);
                self.fill(
                    TEXELS,
                    [VOLUME_TEXELS_PER_ROW, rows, 1],
                    bytemuck::cast_slice(&volume.texels),
                );
            }
            Content::Flat(raster) => {
                let [width, height] = raster.window.texels;
                self.fill(RASTER, [width, height, 1], raster.texels.as_flattened());
            }
        }
    }

    /// `bytes` may end inside the last row of a 2D texture.
    fn fill(&mut self, slot: usize, size: [u32; 3], bytes: &[u8]) {
        if self.textures[slot].size() != extent(size) {
            self.textures[slot] = texture(&self.device, slot, size);
            self.bind_group = None;
        }
        let texture = &self.textures[slot];
        let texel_bytes = texture.format().block_copy_size(None).unwrap_or(1);
        let [width, height, depth] = size;
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(width * texel_bytes),
            rows_per_image: Some(height),
        };
        let texels = bytes.len() as u32 / texel_bytes;
        let (whole_rows, rest) = bytes.split_at(((texels - texels % width) * texel_bytes) as usize);
        for (y, part, size) in [
            (0, whole_rows, [width, texels / width / depth, depth]),
            (height - 1, rest, [texels % width, 1, 1]),
        ] {
            if !part.is_empty() {
                let destination = wgpu::TexelCopyTextureInfo {
                    origin: wgpu::Origin3d { x: 0, y, z: 0 },
                    ..texture.as_image_copy()
                };
                self.queue
                    .write_texture(destination, part, layout, extent(size));
            }
        }
    }

    /// Draws the pixels of `tile` over the whole target. Submit the encoder before painting again.
    ///
    /// Returns whether the cells could be drawn.
    pub fn paint(
        &mut self,
        encoder: &mut wgpu::CommandEncoder,
        shot: &Shot,
        tile: Tile,
        format: TextureFormat,
        colour: wgpu::RenderPassColorAttachment,
        depth: wgpu::RenderPassDepthStencilAttachment,
    ) -> bool {
        self.queue.write_buffer(
            &self.uniform,
            0,
            bytemuck::bytes_of(&Uniform::new(&self.picture, shot, tile)),
        );
        let bind_group = self.bind_group.take().unwrap_or_else(|| self.bind());
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("world"),
            color_attachments: &[Some(colour)],
            depth_stencil_attachment: Some(depth),
            ..Default::default()
        });
        pass.set_bind_group(0, &*self.bind_group.insert(bind_group), &[]);
        if let Some(backdrop) = self.pipelines.get(PipelineKind::Backdrop, format) {
            pass.set_pipeline(&backdrop);
            pass.draw(0..3, 0..1);
        }
        let has_cells = self.draw_cells(&mut pass, format).is_some();
        let has_walls = !self.picture.is_flat() && self.picture.walls != [0; 3];
        if has_walls
            && !shot.look.hides_walls
            && let Some(walls) = self.pipelines.get(PipelineKind::Walls, format)
        {
            pass.set_pipeline(&walls);
            pass.draw(0..4, 0..12);
        }
        has_cells
    }

    /// `None` if there is no pipeline for them.
    fn draw_cells(&mut self, pass: &mut wgpu::RenderPass, format: TextureFormat) -> Option<()> {
        let mut pipeline = |kind| self.pipelines.get(kind, format);
        match &self.picture.content {
            Content::Cubes { cubes, .. } if cubes.is_empty() => {}
            Content::Cubes { cubes, .. } => {
                pass.set_pipeline(&pipeline(PipelineKind::Cubes)?);
                pass.set_vertex_buffer(0, self.instances.slice(..));
                pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
                pass.draw_indexed(0..CUBE_INDICES.len() as u32, 0, 0..cubes.len() as u32);
            }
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

    fn bind(&self) -> wgpu::BindGroup {
        let views = self
            .textures
            .each_ref()
            .map(|texture| texture.create_view(&Default::default()));
        let resources = std::iter::once(self.uniform.as_entire_binding())
            .chain(views.iter().map(wgpu::BindingResource::TextureView));
        let entries: Vec<_> = (0..)
            .zip(resources)
            .map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource })
            .collect();
        self.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: Some("shot"),
            layout: &self.pipelines.bindings,
            entries: &entries,
        })
    }
}

pub(super) fn buffer(device: &wgpu::Device, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: bytes as u64,
        usage: usage | BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

pub(super) fn extent([width, height, depth]: [u32; 3]) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width,
        height,
        depth_or_array_layers: depth,
    }
}

fn texture(device: &wgpu::Device, slot: usize, size: [u32; 3]) -> wgpu::Texture {
    let (format, dimension) = TEXTURE_KINDS[slot];
    device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size: extent(size),
        mip_level_count: 1,
        sample_count: 1,
        dimension,
        format,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
    })
}
