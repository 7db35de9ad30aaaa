//! A wgpu device and its queue, with helpers that create buffers and textures.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use glam::UVec2;
use wgpu::{BufferUsages, TextureFormat, TextureUsages};

use crate::passes::Receipts;

/// False in a browser, where a page can neither catch a panic nor write to a buffer from a shader.
pub(crate) const IS_NATIVE: bool = !cfg!(target_arch = "wasm32");

#[derive(Clone)]
pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    receipts: Option<Arc<Mutex<Receipts>>>,
}

/// A texture with its view.
#[derive(Clone)]
pub struct Image {
    pub texture: wgpu::Texture,
    pub view: wgpu::TextureView,
}

impl Image {
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.texture.width(), self.texture.height())
    }
}

impl Gpu {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            receipts: None,
        }
    }

    /// Returns the same device, now checking each submission with a receipt. A browser gets no receipts, because
    /// WebGL2's shaders cannot write to buffers.
    pub fn with_receipts(&self) -> Self {
        let receipts = || Arc::new(Mutex::new(Receipts::new(&self.device, &self.queue)));
        Self {
            receipts: IS_NATIVE.then(receipts),
            ..self.clone()
        }
    }

    pub fn receipts(&self) -> Option<MutexGuard<'_, Receipts>> {
        // The filter lets the compiler leave the receipts' code out of the site.
        let receipts = self.receipts.as_ref().filter(|_| IS_NATIVE)?;
        Some(receipts.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn encoder(&self) -> wgpu::CommandEncoder {
        self.device.create_command_encoder(&Default::default())
    }

    pub fn submit(&self, encoder: wgpu::CommandEncoder) {
        match self.receipts() {
            Some(mut receipts) => receipts.submit(encoder),
            None => _ = self.queue.submit([encoder.finish()]),
        }
    }

    pub fn buffer(&self, bytes: usize, usage: BufferUsages) -> wgpu::Buffer {
        self.device.create_buffer(&wgpu::BufferDescriptor {
            label: None,
            size: bytes as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        })
    }

    fn image(
        &self,
        size: [u32; 3],
        dimension: wgpu::TextureDimension,
        format: TextureFormat,
        sample_count: u32,
        usage: TextureUsages,
    ) -> Image {
        let texture = self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: extent(size),
            mip_level_count: 1,
            sample_count,
            dimension,
            format,
            usage,
            view_formats: &[],
        });
        let view = texture.create_view(&Default::default());
        Image { texture, view }
    }

    /// Creates a texture that the CPU fills and shaders read.
    pub fn data_texture(
        &self,
        size: [u32; 3],
        dimension: wgpu::TextureDimension,
        format: TextureFormat,
    ) -> Image {
        self.image(
            size,
            dimension,
            format,
            1,
            TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST,
        )
    }

    /// Creates a texture that is rendered to, and then read by shaders or copied.
    pub fn render_target(&self, size: UVec2, format: TextureFormat) -> Image {
        let usage = TextureUsages::RENDER_ATTACHMENT
            | TextureUsages::TEXTURE_BINDING
            | TextureUsages::COPY_SRC;
        self.image(
            [size.x, size.y, 1],
            wgpu::TextureDimension::D2,
            format,
            1,
            usage,
        )
    }

    /// Creates an attachment whose contents are not needed after its pass.
    pub fn transient_target(&self, size: UVec2, format: TextureFormat, samples: u32) -> Image {
        self.image(
            [size.x, size.y, 1],
            wgpu::TextureDimension::D2,
            format,
            samples,
            TextureUsages::RENDER_ATTACHMENT,
        )
    }

    pub fn fill(&self, image: &Image, bytes: &[u8]) {
        let size = image.texture.size();
        self.fill_part(
            image,
            [0; 2],
            [size.width, size.height, size.depth_or_array_layers],
            bytes,
        );
    }

    pub fn fill_part(&self, image: &Image, [x, y]: [u32; 2], size: [u32; 3], bytes: &[u8]) {
        let texture = &image.texture;
        let texel_bytes = texture.format().block_copy_size(None).unwrap_or(1);
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(size[0] * texel_bytes),
            rows_per_image: Some(size[1]),
        };
        let destination = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x, y, z: 0 },
            ..texture.as_image_copy()
        };
        self.queue
            .write_texture(destination, bytes, layout, extent(size));
    }
}

pub fn extent([width, height, depth]: [u32; 3]) -> wgpu::Extent3d {
    wgpu::Extent3d {
        width,
        height,
        depth_or_array_layers: depth,
    }
}

/// Returns the image in `slot`, first replacing it unless it already has this size.
pub(crate) fn ensure_size(
    slot: &mut Option<Image>,
    size: UVec2,
    make: impl FnOnce() -> Image,
) -> Image {
    slot.take_if(|image| image.size() != size);
    slot.get_or_insert_with(make).clone()
}
