//! The buffers and textures that hold a picture on the GPU.

use std::borrow::Cow;
use std::sync::Arc;

use life::PAGE_WIDTH;
use life::device::catch_errors;
use scene::Shape;
use session::picture::{Content, Picture, SmoothVolume, Volume};
use wgpu::TextureDimension::{D2, D3};
use wgpu::{BufferUsages, TextureFormat};

use super::failures::{PipelineFailures, is_lost};
use crate::gpu::{Gpu, Image, extent};

/// The indices of two triangles for each of a cube's three visible faces.
const CUBE_INDICES: [u16; 18] = [0, 1, 2, 2, 1, 3, 4, 5, 6, 6, 5, 7, 8, 9, 10, 10, 9, 11];

/// Uploads are submitted in runs of this many pages, because wgpu keeps a copy of each until it is submitted.
const PAGES_PER_SUBMISSION: usize = 512;

pub(crate) struct PictureBuffers {
    pub picture: Arc<Picture>,
    indices: wgpu::Buffer,
    /// An instance for each cube. The buffer never shrinks.
    instances: wgpu::Buffer,
    /// Whether the instances are in the reverse of the picture's order, or `None` until they are uploaded.
    is_reversed: Option<bool>,
    pub pages: Image,
    texels: Image,
    /// Whether the GPU had no memory for the picture's volume.
    pub is_missing: bool,
    failures: PipelineFailures,
    pub raster: Image,
    /// The picture's shape, or cubes if the GPU had no room for the smooth one.
    pub shape: Shape,
    pub brick_table: Image,
    pub bricks: Image,
}

impl PictureBuffers {
    pub fn new(gpu: &Gpu, picture: &Arc<Picture>, failures: PipelineFailures) -> Self {
        let indices = gpu.buffer(size_of_val(&CUBE_INDICES), BufferUsages::INDEX);
        gpu.queue
            .write_buffer(&indices, 0, bytemuck::cast_slice(&CUBE_INDICES));
        let mut buffers = Self {
            picture: picture.clone(),
            indices,
            instances: gpu.buffer(1 << 16, BufferUsages::VERTEX),
            is_reversed: None,
            pages: gpu.data_texture([1; 3], D3, TextureFormat::R32Uint),
            texels: gpu.data_texture([1; 3], D2, TextureFormat::Rgba32Uint),
            is_missing: false,
            failures,
            raster: gpu.data_texture([1; 3], D2, TextureFormat::Rg8Uint),
            shape: Shape::Cubes,
            brick_table: gpu.data_texture([1; 3], D3, TextureFormat::R32Uint),
            bricks: gpu.data_texture([1; 3], D3, TextureFormat::R8Unorm),
        };
        buffers.replace(gpu, picture);
        buffers
    }

    pub fn replace(&mut self, gpu: &Gpu, picture: &Arc<Picture>) {
        let before = std::mem::replace(&mut self.picture, picture.clone());
        self.is_missing = false;
        self.shape = picture.shape;
        if let Some(smooth) = &picture.smooth
            && self.upload_bricks(gpu, smooth).is_none()
        {
            self.shape = Shape::Cubes;
        }
        match &picture.content {
            Content::Cubes { .. } => self.is_reversed = None,
            Content::Volume(volume) => {
                let table = bytemuck::cast_slice(&volume.page_table);
                refill(gpu, &mut self.pages, volume.page_counts, table);
                self.upload_pages(gpu, volume, &before);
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

    /// Uploads the smooth shape, or returns `None` if the GPU has no room for it.
    fn upload_bricks(&mut self, gpu: &Gpu, smooth: &SmoothVolume) -> Option<()> {
        let size = smooth.texture_size();
        let format = [TextureFormat::R8Unorm, TextureFormat::Rg8Unorm][smooth.channels - 1];
        let has = &self.bricks.texture;
        if (has.size(), has.format()) != (extent(size), format) {
            let fits = size
                .iter()
                .all(|side| (1..=gpu.device.limits().max_texture_dimension_3d).contains(side));
            self.bricks = fits
                .then(|| catch_errors(&gpu.device, || gpu.data_texture(size, D3, format)))?
                .ok()?;
        }
        gpu.fill(&self.bricks, &smooth.texels);
        refill(
            gpu,
            &mut self.brick_table,
            smooth.brick_counts,
            bytemuck::cast_slice(&smooth.table),
        );
        Some(())
    }

    /// Uploads the pages that differ from those of the previous picture.
    fn upload_pages(&mut self, gpu: &Gpu, volume: &Volume, before: &Picture) {
        let mut held = match &before.content {
            Content::Volume(before) if before.atlas == volume.atlas => &before.slots[..],
            _ => &[],
        };
        let [width, height] = volume.atlas.size(volume.slots.len() as u32);
        let size = if height == 0 {
            [1; 3]
        } else {
            [width, height, 1]
        };
        let has = self.texels.size();
        if has.x != size[0] || !(size[1]..=2 * size[1]).contains(&has.y) {
            let atlas = |size| gpu.data_texture(size, D2, TextureFormat::Rgba32Uint);
            // The old atlas is freed first, to leave memory for the new one.
            self.texels = atlas([1; 3]);
            let Ok(texels) = catch_errors(&gpu.device, || atlas(size)) else {
                self.is_missing = true;
                if !is_lost(&gpu.device) {
                    self.failures.note_no_room_for_volume();
                }
                return;
            };
            self.texels = texels;
            held = &[];
        }
        let is_held =
            |slot: usize, page| matches!(held.get(slot), Some(Some(old)) if Arc::ptr_eq(old, page));
        let pages = volume.slots.iter().enumerate();
        let changed = pages.filter_map(|(slot, page)| {
            Some((slot, page.as_ref().filter(|page| !is_held(slot, page))?))
        });
        for (count, (slot, page)) in (1_usize..).zip(changed) {
            let corner = volume.atlas.corner(slot as u32);
            let size = [PAGE_WIDTH as u32, volume.atlas.page_height, 1];
            gpu.fill_part(&self.texels, corner, size, bytemuck::cast_slice(page));
            if count.is_multiple_of(PAGES_PER_SUBMISSION) {
                gpu.submit(gpu.encoder());
            }
        }
    }

    pub fn atlas(&self) -> &wgpu::TextureView {
        #[cfg(not(target_arch = "wasm32"))]
        if let Content::Volume(volume) = &self.picture.content
            && let Some(atlas) = volume.on_gpu.as_ref().and_then(|texture| texture.view())
        {
            return atlas;
        }
        &self.texels.view
    }

    /// Uploads the cubes from near to far, so that hidden ones are not shaded. A picture lists its cubes roughly by
    /// rising z.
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
        *image = gpu.data_texture(size, image.texture.dimension(), image.texture.format());
    }
    gpu.fill(image, bytes);
}
