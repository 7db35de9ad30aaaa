//! Draws to an image of any size, a tile at a time.

use std::sync::Arc;

use anyhow::anyhow;
use glam::UVec2;
use image::RgbaImage;
use life::{DeviceFailed, Readback, catch_loss, caught};
use session::picture::{Framing, Picture};
use web_time::Instant;

use crate::failures::{PipelineFailures, is_lost};
use crate::gpu::Gpu;
use crate::painter::{IMAGE_FORMAT, Painter};
use crate::tiled_image::{CellsNotDrawn, TiledImage, read_back};
use crate::turn::Turn;
use crate::{Shot, Tile};

pub const MAX_IMAGE_SIDE: u32 = 8192;

pub const PICTURE_SIZES: [(&str, UVec2); 4] = [
    ("HD", UVec2::new(1920, 1080)),
    ("square", UVec2::splat(2160)),
    ("4K", UVec2::new(3840, 2160)),
    ("8K", UVec2::new(7680, 4320)),
];

/// For a traced picture, where nobody has said how many.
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
        let shared = session::adapter::shared_device()?;
        Ok(Self::new(&shared.device, &shared.queue, failures))
    }

    /// Whether to make and draw a picture again, after the one that was made for `framing` failed with `error`.
    ///
    /// The next picture may avoid a shader that does not compile, and a device that skipped work may not do so again.
    pub fn should_retry(&self, error: &anyhow::Error, framing: Framing) -> bool {
        (error.is::<CellsNotDrawn>() && self.failures.avoid(framing) != framing)
            || (error.is::<DeviceFailed>() && self.failed_attempts < MAX_ATTEMPTS)
    }

    /// Blocks until the turn in flight has ended.
    pub fn wait(&mut self) -> anyhow::Result<()> {
        self.guarded(|this| {
            this.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
            Ok(())
        })
    }

    /// Draws a whole shot in one tile and waits for it, only so that it can be timed.
    pub fn draw_unread(&mut self, picture: &Arc<Picture>, shot: &Shot) -> anyhow::Result<()> {
        let turn = self.guarded(|this| {
            let began = Instant::now();
            let tile = Tile::whole(shot.size);
            let painter = this.painter_of(picture);
            painter.draw(shot, tile);
            let pixels = present(painter, shot, tile)?;
            Ok(Turn::submitted(painter.gpu(), began, Some(pixels)))
        })?;
        self.wait()?;
        self.guarded(|_| Ok(turn.has_ended().map(drop)?))
    }

    /// Moves an image on without blocking, and returns it once it is whole. After an error the image is spoilt.
    pub fn advance(&mut self, tiled: &mut TiledImage) -> anyhow::Result<Option<RgbaImage>> {
        self.guarded(|this| {
            this.gpu.device.poll(wgpu::PollType::Poll)?;
            tiled.receive_turn()?;
            let Some(&tile) = tiled.tiles_left.last() else {
                this.failed_attempts = 0;
                return Ok(Some(std::mem::take(&mut tiled.image)));
            };
            if tiled.in_flight.is_none() {
                tiled.in_flight = Some(this.take_turn(tiled, tile)?);
            }
            Ok(None)
        })
    }

    fn take_turn(&mut self, tiled: &mut TiledImage, tile: Tile) -> Result<Turn, CellsNotDrawn> {
        let began = Instant::now();
        if tiled.pacer.is_idle() {
            return Ok(Turn::submitted(&self.gpu, began, None));
        }
        let painter = self.painter_of(&tiled.picture);
        let is_finished = tiled.draw(painter, tile)?;
        let pixels = is_finished.then(|| present(painter, &tiled.shot, tile));
        Ok(Turn::submitted(painter.gpu(), began, pixels.transpose()?))
    }

    fn painter_of(&mut self, picture: &Arc<Picture>) -> &mut Painter {
        let new_painter = || Painter::on(self.gpu.with_receipts(), picture, self.failures.clone());
        let painter = self.painter.get_or_insert_with(new_painter);
        painter.load(picture);
        painter
    }

    /// Turns whatever the device does wrong in `work` into an error, which would otherwise end the program.
    fn guarded<T>(
        &mut self,
        work: impl FnOnce(&mut Self) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        // A page cannot catch a panic, and its browser tells it of a lost context.
        if !cfg!(not(target_arch = "wasm32")) {
            return work(self);
        }
        let device = self.gpu.device.clone();
        let error = match caught(&device, || catch_loss(|| work(self))) {
            Ok(Ok(Ok(made))) => return Ok(made),
            _ if is_lost(&device) => DeviceFailed.into(),
            Ok(Ok(Err(error))) => error,
            Ok(Err(failed)) => failed.into(),
            Err(wgpu::Error::OutOfMemory { .. }) => anyhow!("the graphics card has no room"),
            Err(refusal) => anyhow!("the graphics driver refuses the work: {refusal}"),
        };
        self.failed_attempts += u32::from(error.is::<DeviceFailed>());
        // The painter may lack something that it takes to be uploaded.
        self.painter = None;
        Err(error)
    }
}

/// Puts the halo on a finished tile, and starts to read it back.
fn present(painter: &mut Painter, shot: &Shot, tile: Tile) -> Result<Readback, CellsNotDrawn> {
    let target = painter.gpu().canvas(tile.size, IMAGE_FORMAT);
    let mut encoder = painter.gpu().encoder();
    if !painter.present(&mut encoder, shot, tile, &target.view) {
        return Err(CellsNotDrawn);
    }
    Ok(read_back(painter.gpu(), encoder, &target, tile))
}
