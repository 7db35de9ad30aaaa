//! An image of any size, on its way out of the GPU a tile at a time.

use std::sync::{Arc, OnceLock};

use anyhow::Context;
use glam::UVec2;
use image::RgbaImage;

use super::gpu::{Gpu, Image};
use super::{Shot, Tile};
use crate::picture::Picture;
use crate::scene::{linear, srgb};

/// Within every device's limit, and quick enough that no driver takes it for a hang.
const TILE_SIDE: u32 = 1024;
const TRACED_TILE_SIDE: u32 = 512;

pub struct TiledImage {
    pub(super) picture: Arc<Picture>,
    pub(super) shot: Shot,
    /// For each pixel, if it is traced.
    pub(super) samples: u32,
    pub(super) image: RgbaImage,
    /// The last is the one being drawn.
    pub(super) tiles_left: Vec<Tile>,
    pub(super) samples_done: u32,
    pub(super) has_halo: bool,
    pub(super) in_flight: Option<Readback>,
    tile_count: usize,
}

impl TiledImage {
    /// `samples` counts only if the shot's look is traced. Only a volume can be.
    pub fn new(picture: Arc<Picture>, mut shot: Shot, samples: u32) -> Self {
        shot.look.trace = shot.look.is_traced() && picture.is_volume();
        let side = if shot.look.trace {
            TRACED_TILE_SIDE
        } else {
            TILE_SIDE
        };
        let size = shot.size.as_uvec2().max(UVec2::ONE);
        let starts = |length: u32| (0..length).step_by(side as usize);
        let corners = starts(size.y).flat_map(|y| starts(size.x).map(move |x| UVec2::new(x, y)));
        let tiles_left: Vec<_> = corners
            .map(|corner| Tile {
                corner,
                size: (size - corner).min(UVec2::splat(side)),
            })
            .collect();
        Self {
            picture,
            shot,
            samples: samples.max(1),
            image: RgbaImage::new(size.x, size.y),
            tile_count: tiles_left.len(),
            tiles_left,
            samples_done: 0,
            has_halo: false,
            in_flight: None,
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let of_tile = self.samples_done as f32 / self.samples as f32;
        1.0 - (self.tiles_left.len() as f32 - of_tile) / self.tile_count as f32
    }

    /// Takes in the tile that is being read back, if it has come.
    pub(super) fn receive_tile(&mut self) -> anyhow::Result<()> {
        let Some(readback) = self
            .in_flight
            .take_if(|readback| readback.mapped.get().is_some())
        else {
            return Ok(());
        };
        let outcome = readback.mapped.get().cloned().transpose();
        outcome.context("the graphics device did not return the picture")?;
        let Readback { tile, buffer, .. } = readback;
        let bytes = buffer.get_mapped_range(..);
        for (y, row) in (tile.corner.y..).zip(bytes.chunks(padded_row_bytes(tile))) {
            for (x, &pixel) in
                (tile.corner.x..tile.corner.x + tile.size.x).zip(row.as_chunks::<4>().0)
            {
                self.image
                    .put_pixel(x, y, without_premultiplying(pixel).into());
            }
        }
        self.tiles_left.pop();
        self.samples_done = 0;
        Ok(())
    }
}

pub(super) struct Readback {
    tile: Tile,
    buffer: wgpu::Buffer,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl Readback {
    /// Submits the encoder that draws `image`.
    pub fn start(gpu: &Gpu, mut encoder: wgpu::CommandEncoder, image: &Image, tile: Tile) -> Self {
        let buffer = gpu.buffer(
            padded_row_bytes(tile) * tile.size.y as usize,
            wgpu::BufferUsages::MAP_READ,
        );
        let destination = wgpu::TexelCopyBufferInfo {
            buffer: &buffer,
            layout: wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(padded_row_bytes(tile) as u32),
                ..Default::default()
            },
        };
        encoder.copy_texture_to_buffer(
            image.texture.as_image_copy(),
            destination,
            image.texture.size(),
        );
        gpu.queue.submit([encoder.finish()]);
        let mapped = Arc::new(OnceLock::new());
        let signal = mapped.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| {
            _ = signal.set(result)
        });
        Self {
            tile,
            buffer,
            mapped,
        }
    }
}

fn padded_row_bytes(tile: Tile) -> usize {
    (4 * tile.size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT) as usize
}

/// The GPU multiplies alpha into the colour, and image files keep them apart.
fn without_premultiplying([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    if alpha == 0 || alpha == u8::MAX {
        return [red, green, blue, alpha];
    }
    let [red, green, blue] =
        srgb(linear([red, green, blue]).map(|channel| channel * 255.0 / f32::from(alpha)));
    [red, green, blue, alpha]
}
