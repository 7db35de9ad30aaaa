//! Draws to an image of any size, a tile at a time.

use std::sync::{Arc, OnceLock};

use anyhow::Context;
use glam::UVec2;
use image::RgbaImage;

use super::failures::PipelineFailures;
use super::painter::{Painter, buffer, extent};
use super::pipelines::{DEPTH_FORMAT, SAMPLES};
use super::{Shot, Tile};
use crate::picture::{Framing, Picture};
use crate::scene::{linear, srgb};

pub const MAX_IMAGE_SIDE: u32 = 8192;

pub const PICTURE_SIZES: [(&str, UVec2); 4] = [
    ("HD", UVec2::new(1920, 1080)),
    ("square", UVec2::splat(2160)),
    ("4K", UVec2::new(3840, 2160)),
    ("8K", UVec2::new(7680, 4320)),
];
const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8UnormSrgb;

/// Within every device's limit, and quick enough that no driver takes it for a hang.
const TILE_SIDE: u32 = 1024;

pub struct OffscreenRenderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    painter: Option<Painter>,
    failures: PipelineFailures,
}

/// The pipeline for a picture's cells has failed.
#[derive(Debug, thiserror::Error)]
#[error("the graphics driver cannot compile the shader that draws these cells")]
struct CellsNotDrawn;

/// An image being drawn.
pub struct TiledImage {
    picture: Arc<Picture>,
    shot: Shot,
    image: RgbaImage,
    tiles_left: Vec<Tile>,
    tile_count: usize,
    in_flight: Option<Readback>,
}

struct Readback {
    tile: Tile,
    buffer: wgpu::Buffer,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl TiledImage {
    pub fn new(picture: Arc<Picture>, shot: Shot) -> Self {
        let size = shot.size.as_uvec2().max(UVec2::ONE);
        let corners = (0..size.y).step_by(TILE_SIDE as usize).flat_map(|y| {
            (0..size.x)
                .step_by(TILE_SIDE as usize)
                .map(move |x| UVec2::new(x, y))
        });
        let tiles_left: Vec<_> = corners
            .map(|corner| Tile {
                corner,
                size: (size - corner).min(UVec2::splat(TILE_SIDE)),
            })
            .collect();
        Self {
            picture,
            shot,
            image: RgbaImage::new(size.x, size.y),
            tile_count: tiles_left.len(),
            tiles_left,
            in_flight: None,
        }
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - (self.tiles_left.len() + usize::from(self.in_flight.is_some())) as f32
            / self.tile_count as f32
    }

    fn add_tile(&mut self, Readback { tile, buffer, .. }: Readback) {
        let bytes = buffer.get_mapped_range(..);
        for (y, row) in (tile.corner.y..).zip(bytes.chunks(padded_row_bytes(tile))) {
            for (x, &pixel) in
                (tile.corner.x..tile.corner.x + tile.size.x).zip(row.as_chunks::<4>().0)
            {
                self.image
                    .put_pixel(x, y, without_premultiplying(pixel).into());
            }
        }
    }
}

impl OffscreenRenderer {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, failures: PipelineFailures) -> Self {
        Self {
            device: device.clone(),
            queue: queue.clone(),
            painter: None,
            failures,
        }
    }

    /// Whether a picture that was made for `framing`, and failed so, can be made in another way.
    pub fn has_other_way(&self, error: &anyhow::Error, framing: Framing) -> bool {
        error.is::<CellsNotDrawn>() && self.failures.avoid(framing) != framing
    }

    /// Blocks until the tile being drawn is ready.
    pub fn wait(&self) -> anyhow::Result<()> {
        self.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }

    /// Draws a whole shot in one tile and waits for it, only so that it can be timed.
    pub fn draw_unread(&mut self, picture: &Arc<Picture>, shot: &Shot) -> anyhow::Result<()> {
        let _unread = self.draw(picture, shot, Tile::whole(shot.size))?;
        self.wait()
    }

    /// Moves an image on without blocking, and returns it once it is whole.
    pub fn advance(&mut self, tiled: &mut TiledImage) -> anyhow::Result<Option<RgbaImage>> {
        self.device.poll(wgpu::PollType::Poll)?;
        if let Some(readback) = tiled
            .in_flight
            .take_if(|readback| readback.mapped.get().is_some())
        {
            readback
                .mapped
                .get()
                .cloned()
                .transpose()
                .context("the graphics device did not return the picture")?;
            tiled.add_tile(readback);
        }
        if tiled.in_flight.is_none() {
            match tiled.tiles_left.pop() {
                Some(tile) => {
                    tiled.in_flight = Some(self.draw(&tiled.picture, &tiled.shot, tile)?)
                }
                None => return Ok(Some(std::mem::take(&mut tiled.image))),
            }
        }
        Ok(None)
    }

    fn draw(
        &mut self,
        picture: &Arc<Picture>,
        shot: &Shot,
        tile: Tile,
    ) -> Result<Readback, CellsNotDrawn> {
        let size = extent([tile.size.x, tile.size.y, 1]);
        let target = |format, sample_count, usage| {
            self.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("tile"),
                size,
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: wgpu::TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            })
        };
        let resolved = target(FORMAT, 1, wgpu::TextureUsages::COPY_SRC);
        let [samples, depth] = [FORMAT, DEPTH_FORMAT].map(|format| {
            target(format, SAMPLES, wgpu::TextureUsages::empty()).create_view(&Default::default())
        });
        let resolved_view = resolved.create_view(&Default::default());
        let colour = wgpu::RenderPassColorAttachment {
            view: &samples,
            depth_slice: None,
            resolve_target: Some(&resolved_view),
            ops: Default::default(),
        };
        let depth = wgpu::RenderPassDepthStencilAttachment {
            view: &depth,
            depth_ops: Some(Default::default()),
            stencil_ops: None,
        };

        let mut encoder = self.device.create_command_encoder(&Default::default());
        let painter = self.painter.get_or_insert_with(|| {
            Painter::new(&self.device, &self.queue, picture, self.failures.clone())
        });
        painter.load(picture);
        let has_cells = painter.paint(&mut encoder, shot, tile, FORMAT, colour, depth);
        if !has_cells {
            return Err(CellsNotDrawn);
        }
        let buffer = buffer(
            &self.device,
            padded_row_bytes(tile) * tile.size.y as usize,
            wgpu::BufferUsages::MAP_READ,
        );
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(padded_row_bytes(tile) as u32),
            ..Default::default()
        };
        encoder.copy_texture_to_buffer(
            resolved.as_image_copy(),
            wgpu::TexelCopyBufferInfo {
                buffer: &buffer,
                layout,
            },
            size,
        );
        self.queue.submit([encoder.finish()]);

        let mapped = Arc::new(OnceLock::new());
        let signal = mapped.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| {
            _ = signal.set(result)
        });
        Ok(Readback {
            tile,
            buffer,
            mapped,
        })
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
