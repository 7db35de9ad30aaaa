//! A picture on the GPU.

use std::borrow::Cow;
use std::sync::Arc;

use wgpu::TextureDimension::{D2, D3};
use wgpu::{BufferUsages, TextureFormat};

use super::gpu::{Gpu, Image, extent};
use crate::picture::{Content, Picture};

/// Two triangles for each of three faces.
const CUBE_INDICES: [u16; 18] = [0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7, 8, 9, 10, 10, 9, 11];

const VOLUME_TEXELS_PER_ROW: u32 = 2048;

pub(super) struct Uploaded {
    pub picture: Arc<Picture>,
    indices: wgpu::Buffer,
    /// It only grows.
    instances: wgpu::Buffer,
    /// Whether they are in the opposite of the picture's order. `None` until they have been uploaded.
    is_reversed: Option<bool>,
    pub pages: Image,
    pub texels: Image,
    pub raster: Image,
}

impl Uploaded {
    pub fn new(gpu: &Gpu, picture: &Arc<Picture>) -> Self {
        let indices = gpu.buffer(size_of_val(&CUBE_INDICES), BufferUsages::INDEX);
        gpu.queue
            .write_buffer(&indices, 0, bytemuck::cast_slice(&CUBE_INDICES));
        let mut uploaded = Self {
            picture: picture.clone(),
            indices,
            instances: gpu.buffer(1 << 16, BufferUsages::VERTEX),
            is_reversed: None,
            pages: gpu.data([1; 3], D3, TextureFormat::R32Uint),
            texels: gpu.data([1; 3], D2, TextureFormat::Rgba32Uint),
            raster: gpu.data([1; 3], D2, TextureFormat::Rg8Uint),
        };
        uploaded.replace(gpu, picture);
        uploaded
    }

    pub fn replace(&mut self, gpu: &Gpu, picture: &Arc<Picture>) {
        self.picture = picture.clone();
        match &picture.content {
            Content::Cubes { .. } => self.is_reversed = None,
            Content::Volume(volume) => {
                refill(
                    gpu,
                    &mut self.pages,
                    volume.page_counts,
                    bytemuck::cast_slice(&volume.pages),
                );
                let rows = (volume.texels.len() as u32)
                    .div_ceil(VOLUME_TEXELS_PER_ROW)
                    .max(1);
                let size = [VOLUME_TEXELS_PER_ROW, rows, 1];
                refill(
                    gpu,
                    &mut self.texels,
                    size,
                    bytemuck::cast_slice(&volume.texels),
                );
            }
            Content::Flat(raster) => {
                let [width, height] = raster.window.texels;
                refill(
                    gpu,
                    &mut self.raster,
                    [width, height, 1],
                    raster.texels.as_flattened(),
                );
            }
        }
    }

    /// Cubes are listed roughly by rising z. Drawn from the near side, hidden ones are not shaded.
    pub fn order_cubes(&mut self, gpu: &Gpu, is_reversed: bool) {
        let Content::Cubes { cubes, .. } = &self.picture.content else {
            return;
        };
        if self.is_reversed.replace(is_reversed) == Some(is_reversed) {
            return;
        }
        let mut cubes = Cow::from(cubes);
        if is_reversed {
            cubes.to_mut().reverse();
        }
        let bytes: &[u8] = bytemuck::cast_slice(&cubes);
        if bytes.len() as u64 > self.instances.size() {
            self.instances = gpu.buffer(bytes.len().next_power_of_two(), BufferUsages::VERTEX);
        }
        gpu.queue.write_buffer(&self.instances, 0, bytes);
    }

    pub fn draw_cubes(&self, pass: &mut wgpu::RenderPass, count: usize) {
        pass.set_vertex_buffer(0, self.instances.slice(..));
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.draw_indexed(0..CUBE_INDICES.len() as u32, 0, 0..count as u32);
    }
}

fn refill(gpu: &Gpu, image: &mut Image, size: [u32; 3], bytes: &[u8]) {
    if image.texture.size() != extent(size) {
        *image = gpu.data(size, image.texture.dimension(), image.texture.format());
    }
    gpu.fill(image, bytes);
}
