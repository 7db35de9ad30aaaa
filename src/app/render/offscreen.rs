//! Draws to an image of any size, a tile at a time.

use std::sync::{Arc, OnceLock};

use anyhow::Context;
use bevy::math::{Rect, URect, UVec2};
use image::RgbaImage;

use super::Shot;
use super::failures::PipelineFailures;
use super::painter::{Painter, buffer, extent};
use super::pipelines::{DEPTH_FORMAT, SAMPLES};
use crate::editor::picture::{Framing, Picture};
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

pub struct Studio {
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
pub struct Exposure {
    picture: Arc<Picture>,
    shot: Shot,
    image: RgbaImage,
    tiles_left: Vec<URect>,
    tile_count: usize,
    in_flight: Option<Readback>,
}

struct Readback {
    tile: URect,
    buffer: wgpu::Buffer,
    mapped: Arc<OnceLock<Result<(), wgpu::BufferAsyncError>>>,
}

impl Exposure {
    pub fn new(picture: Arc<Picture>, shot: Shot) -> Self {
        let size = shot.size.as_uvec2().max(UVec2::ONE);
        let corners = (0..size.y)
            .step_by(TILE_SIDE as usize)
            .flat_map(|y| (0..size.x).step_by(TILE_SIDE as usize).map(move |x| UVec2::new(x, y)));
        let tiles_left: Vec<_> =
            corners.map(|min| URect { min, max: (min + TILE_SIDE).min(size) }).collect();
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

    fn collect(&mut self, Readback { tile, buffer, .. }: Readback) {
        let bytes = buffer.get_mapped_range(..);
        for (y, row) in (tile.min.y..).zip(bytes.chunks(padded_row_bytes(tile))) {
            for (x, &pixel) in (tile.min.x..tile.max.x).zip(row.as_chunks::<4>().0) {
                self.image.put_pixel(x, y, without_premultiplying(pixel).into());
            }
        }
    }
}

impl Studio {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, failures: PipelineFailures) -> Self {
        Self { device: device.clone(), queue: queue.clone(), painter: None, failures }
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
    pub fn rehearse(&mut self, picture: &Arc<Picture>, shot: &Shot) -> anyhow::Result<()> {
        let _unread =
            self.draw(picture, shot, URect { min: UVec2::ZERO, max: shot.size.as_uvec2() })?;
        self.wait()
    }

    /// Moves an exposure on without blocking, and returns its image once that is whole.
    pub fn develop(&mut self, exposure: &mut Exposure) -> anyhow::Result<Option<RgbaImage>> {
        self.device.poll(wgpu::PollType::Poll)?;
        if let Some(readback) =
            exposure.in_flight.take_if(|readback| readback.mapped.get().is_some())
        {
            readback
                .mapped
                .get()
                .cloned()
                .transpose()
                .context("the graphics device did not return the picture")?;
            exposure.collect(readback);
        }
        if exposure.in_flight.is_none() {
            match exposure.tiles_left.pop() {
                Some(tile) => {
                    exposure.in_flight = Some(self.draw(&exposure.picture, &exposure.shot, tile)?)
                }
                None => return Ok(Some(std::mem::take(&mut exposure.image))),
            }
        }
        Ok(None)
    }

    fn draw(
        &mut self,
        picture: &Arc<Picture>,
        shot: &Shot,
        tile: URect,
    ) -> Result<Readback, CellsNotDrawn> {
        let size = extent([tile.width(), tile.height(), 1]);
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
        let has_cells = painter.paint(
            &mut encoder,
            shot,
            Rect { min: tile.min.as_vec2(), max: tile.max.as_vec2() },
            FORMAT,
            colour,
            depth,
        );
        if !has_cells {
            return Err(CellsNotDrawn);
        }
        let buffer = buffer(
            &self.device,
            padded_row_bytes(tile) * tile.height() as usize,
            wgpu::BufferUsages::MAP_READ,
        );
        let layout = wgpu::TexelCopyBufferLayout {
            bytes_per_row: Some(padded_row_bytes(tile) as u32),
            ..Default::default()
        };
        encoder.copy_texture_to_buffer(
            resolved.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            size,
        );
        self.queue.submit([encoder.finish()]);

        let mapped = Arc::new(OnceLock::new());
        let signal = mapped.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |result| _ = signal.set(result));
        Ok(Readback { tile, buffer, mapped })
    }
}

fn padded_row_bytes(tile: URect) -> usize {
    (4 * tile.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT) as usize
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
