//! Renders images of any size without a window, a tile at a time.

use std::sync::Arc;

use anyhow::anyhow;
use glam::UVec2;
use image::RgbaImage;
use life::device::{DeviceFailed, Readback, catch_errors, catch_loss};
use session::picture::{Framing, Picture};
use web_time::Instant;

use super::batch::Batch;
use super::tiled_image::{CellsNotDrawn, TiledImage, read_back};
use crate::gpu::{Gpu, IS_NATIVE};
use crate::painter::{IMAGE_FORMAT, Painter};
use crate::passes::{PipelineFailures, is_lost};
use crate::{Shot, Tile};

pub const MAX_IMAGE_SIDE: u32 = 8192;

pub const PICTURE_SIZES: [(&str, UVec2); 4] = [
    ("HD", UVec2::new(1920, 1080)),
    ("square", UVec2::splat(2160)),
    ("4K", UVec2::new(3840, 2160)),
    ("8K", UVec2::new(7680, 4320)),
];

/// The default number of paths traced from each pixel.
pub const USUAL_SAMPLES: u32 = 128;

/// An image is given up once the device has failed it this many times.
const MAX_ATTEMPTS: u32 = 3;

pub struct OffscreenRenderer {
    gpu: Gpu,
    painter: Option<Painter>,
    failures: PipelineFailures,
    /// How often the device has failed since the last whole image.
    failed_attempts: u32,
}

impl OffscreenRenderer {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, failures: PipelineFailures) -> Self {
        Self {
            gpu: Gpu::new(device, queue),
            painter: None,
            failures,
            failed_attempts: 0,
        }
    }

    #[cfg(not(target_arch = "wasm32"))]
    pub fn without_window(failures: PipelineFailures) -> anyhow::Result<Self> {
        let shared = session::gpu::headless_device()?;
        Ok(Self::new(&shared.device, &shared.queue, failures))
    }

    /// Whether to make and draw a picture again, after the one that was made for `framing` failed with `error`.
    ///
    /// The next picture may avoid a shader that does not compile, and a device that skipped work may not do so again.
    pub fn should_retry(&self, error: &anyhow::Error, framing: Framing) -> bool {
        (error.is::<CellsNotDrawn>() && self.failures.avoid(framing) != framing)
            || (error.is::<DeviceFailed>() && self.failed_attempts < MAX_ATTEMPTS)
    }

    /// Blocks until the GPU has finished the batch in flight.
    pub fn wait(&mut self) -> anyhow::Result<()> {
        self.catch_gpu_errors(|this| {
            this.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
            Ok(())
        })
    }

    /// Draws a whole shot as one tile, waits for it and discards the pixels. The frame timer uses this.
    pub fn draw_unread(&mut self, picture: &Arc<Picture>, shot: &Shot) -> anyhow::Result<()> {
        let batch = self.catch_gpu_errors(|this| {
            let began = Instant::now();
            let tile = Tile::whole(shot.size);
            let painter = this.painter_of(picture);
            painter.draw(shot, tile);
            let pixels = present(painter, shot, tile)?;
            Ok(Batch::submitted(painter.gpu(), began, Some(pixels)))
        })?;
        self.wait()?;
        self.catch_gpu_errors(|_| Ok(batch.has_ended().map(drop)?))
    }

    /// Makes progress on an image without blocking, and returns the image once it is complete. After an error, the
    /// image must be started again.
    pub fn advance(&mut self, tiled: &mut TiledImage) -> anyhow::Result<Option<RgbaImage>> {
        self.catch_gpu_errors(|this| {
            this.gpu.device.poll(wgpu::PollType::Poll)?;
            tiled.receive_batch()?;
            let Some(&tile) = tiled.tiles_left.last() else {
                this.failed_attempts = 0;
                return Ok(Some(std::mem::take(&mut tiled.image)));
            };
            if tiled.in_flight.is_none() {
                tiled.in_flight = Some(this.draw_batch(tiled, tile)?);
            }
            Ok(None)
        })
    }

    fn draw_batch(&mut self, tiled: &mut TiledImage, tile: Tile) -> Result<Batch, CellsNotDrawn> {
        let began = Instant::now();
        if tiled.pacer.is_idle() {
            return Ok(Batch::submitted(&self.gpu, began, None));
        }
        let painter = self.painter_of(&tiled.picture);
        let is_finished = tiled.draw(painter, tile)?;
        let pixels = is_finished.then(|| present(painter, &tiled.shot, tile));
        Ok(Batch::submitted(painter.gpu(), began, pixels.transpose()?))
    }

    fn painter_of(&mut self, picture: &Arc<Picture>) -> &mut Painter {
        let new_painter = || Painter::on(self.gpu.with_receipts(), picture, self.failures.clone());
        let painter = self.painter.get_or_insert_with(new_painter);
        painter.load(picture);
        painter
    }

    /// Runs `work`, and returns any GPU failure as an error. wgpu would otherwise end the program.
    fn catch_gpu_errors<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        // WebAssembly cannot catch a panic, and the browser reports a lost context by an event.
        if !IS_NATIVE {
            return work(self);
        }
        let device = self.gpu.device.clone();
        let error = match catch_errors(&device, || catch_loss(|| work(self))) {
            Ok(Ok(Ok(made))) => return Ok(made),
            _ if is_lost(&device) => DeviceFailed.into(),
            Ok(Ok(Err(error))) => error,
            Ok(Err(failed)) => failed.into(),
            Err(wgpu::Error::OutOfMemory { .. }) => anyhow!("the graphics card has no room"),
            Err(refusal) => anyhow!("the graphics driver refuses the work: {refusal}"),
        };
        self.failed_attempts += u32::from(error.is::<DeviceFailed>());
        // The painter is rebuilt, because an upload that it relies on may have been lost.
        self.painter = None;
        Err(error)
    }
}

/// Puts the halo on a finished tile, and starts to read it back.
fn present(painter: &mut Painter, shot: &Shot, tile: Tile) -> Result<Readback, CellsNotDrawn> {
    let target = painter.gpu().render_target(tile.size, IMAGE_FORMAT);
    let mut encoder = painter.gpu().encoder();
    if !painter.present(&mut encoder, shot, tile, &target.view) {
        return Err(CellsNotDrawn);
    }
    Ok(read_back(painter.gpu(), encoder, &target, tile))
}
