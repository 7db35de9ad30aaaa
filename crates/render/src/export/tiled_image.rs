//! An image of any size, which is rendered and read back a tile at a time.

use std::sync::Arc;

use glam::UVec2;
use image::RgbaImage;
use life::device::{DeviceFailed, Readback};
use scene::{linear, srgb};
use session::picture::Picture;

use super::batch::Batch;
use super::pacer::Pacer;
use crate::gpu::{Gpu, Image};
use crate::painter::Painter;
use crate::passes::Halo;
use crate::{Shot, Tile};

/// The side of a tile in pixels, which is within every device's texture limit.
const TILE_SIDE: u32 = 1024;
const TRACED_TILE_SIDE: u32 = 512;

pub const MAX_SAMPLES: u32 = 100_000;

/// The pipeline for a picture's cells has failed.
#[derive(Debug, thiserror::Error)]
#[error("the graphics driver cannot compile the shader that draws these cells")]
pub struct CellsNotDrawn;

pub struct TiledImage {
    pub picture: Arc<Picture>,
    pub shot: Shot,
    pub image: RgbaImage,
    /// The unfinished tiles. The last in the list is being drawn.
    pub(crate) tiles_left: Vec<Tile>,
    pub(crate) pacer: Pacer,
    /// The batch that the GPU is working on.
    pub(crate) in_flight: Option<Batch>,
    /// The paths to trace for each pixel, or `None` if the image is not traced.
    samples: Option<u32>,
    /// The shot from which the halo is made. The sketch is drawn before the tiles, and is `None` from then on.
    sketch: Option<Shot>,
    tile_count: usize,
}

impl TiledImage {
    /// Starts an image. `samples` is used only if the shot's look is traced and the picture is a volume.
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
        let mut tiled = Self {
            image: RgbaImage::new(size.x, size.y),
            tile_count: tiles_left.len(),
            tiles_left,
            // Ray marching is paced because its cost has no bound. Cubes are limited in number, and a 2D picture is
            // cheap.
            pacer: Pacer::new(picture.is_volume()),
            in_flight: None,
            samples: shot.look.trace.then_some(samples.clamp(1, MAX_SAMPLES)),
            sketch: Halo::sketch_of(&shot),
            picture,
            shot,
        };
        tiled.start_pacer();
        tiled
    }

    /// Makes a small image of one tile render in one batch. A renderer can interleave only such images.
    pub(crate) fn in_one_batch(mut self) -> Self {
        self.pacer = Pacer::new(false);
        self.start_pacer();
        self
    }

    fn start_pacer(&mut self) {
        if let Some(sketch) = &self.sketch {
            self.pacer.start(sketch.size.as_uvec2(), 1);
        } else if let Some(tile) = self.tiles_left.last() {
            self.pacer.start(tile.size, self.samples.unwrap_or(1));
        }
    }

    /// The share of the image that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let is_on_tile = self.sketch.is_none() && !self.tiles_left.is_empty();
        let of_tile = f32::from(is_on_tile) * self.pacer.share_done();
        1.0 - (self.tiles_left.len() as f32 - of_tile) / self.tile_count as f32
    }

    /// Draws one batch of the sketch or of `tile`, and returns whether the tile is finished.
    pub fn draw(&mut self, painter: &mut Painter, tile: Tile) -> Result<bool, CellsNotDrawn> {
        if let Some(sketch) = &self.sketch {
            let whole = Tile::whole(sketch.size);
            self.pacer
                .draw_batch(&mut |_, areas| painter.draw_areas(sketch, whole, areas));
            if !self.pacer.is_done() {
                return Ok(false);
            }
            self.sketch = None;
            self.start_pacer();
        }
        if self.samples.is_some() {
            let mut trace = |pass, areas: &_| painter.refine_areas(&self.shot, tile, pass, areas);
            if self.pacer.draw_batch(&mut trace) {
                return Ok(self.pacer.is_done());
            }
            // The driver cannot compile the path tracer, so the picture falls back to plain lighting.
            self.samples = None;
            self.start_pacer();
        }
        let mut draw = |_, areas: &_| painter.draw_areas(&self.shot, tile, areas);
        if !self.pacer.draw_batch(&mut draw) {
            return Err(CellsNotDrawn);
        }
        Ok(self.pacer.is_done())
    }

    /// Ends the batch in flight if the GPU has finished it, and copies in any tile that it read back.
    pub(crate) fn receive_batch(&mut self) -> Result<(), DeviceFailed> {
        let Some(batch) = &self.in_flight else {
            return Ok(());
        };
        if !batch.has_ended()? {
            return Ok(());
        }
        self.pacer.end_batch(batch.began.elapsed());
        if let Some(readback) = &batch.pixels
            && let Some(bytes) = readback.bytes()?
            && let Some(tile) = self.tiles_left.pop()
        {
            for (y, row) in (tile.corner.y..).zip(bytes.chunks(padded_row_bytes(tile))) {
                for (x, &pixel) in
                    (tile.corner.x..tile.corner.x + tile.size.x).zip(row.as_chunks::<4>().0)
                {
                    self.image.put_pixel(x, y, unpremultiply(pixel).into());
                }
            }
            self.start_pacer();
        }
        self.in_flight = None;
        Ok(())
    }
}

/// Submits the encoder that draws a tile's `image`, with a copy that brings its pixels back.
pub(crate) fn read_back(
    gpu: &Gpu,
    mut encoder: wgpu::CommandEncoder,
    image: &Image,
    tile: Tile,
) -> Readback {
    let bytes = padded_row_bytes(tile) as u64 * u64::from(tile.size.y);
    let readback = Readback::new(&gpu.device, &encoder, bytes);
    let destination = wgpu::TexelCopyBufferInfo {
        buffer: &readback.buffer,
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
    gpu.submit(encoder);
    readback
}

fn padded_row_bytes(tile: Tile) -> usize {
    (4 * tile.size.x).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT) as usize
}

/// Converts a pixel from the GPU's premultiplied alpha to the straight alpha of image files.
fn unpremultiply([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    if alpha == 0 || alpha == u8::MAX {
        return [red, green, blue, alpha];
    }
    let [red, green, blue] =
        srgb(linear([red, green, blue]).map(|channel| channel * 255.0 / f32::from(alpha)));
    [red, green, blue, alpha]
}
