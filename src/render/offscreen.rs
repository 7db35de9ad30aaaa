//! Draws to an image of any size, a tile at a time.

use std::sync::Arc;

use glam::UVec2;
use image::RgbaImage;

use super::failures::PipelineFailures;
use super::gpu::Gpu;
use super::painter::{IMAGE_FORMAT, Painter, Strip};
use super::tiled_image::{Readback, TiledImage};
use super::{Shot, Tile};
use crate::picture::{Framing, Picture};

pub const MAX_IMAGE_SIDE: u32 = 8192;

pub const PICTURE_SIZES: [(&str, UVec2); 4] = [
    ("HD", UVec2::new(1920, 1080)),
    ("square", UVec2::splat(2160)),
    ("4K", UVec2::new(3840, 2160)),
    ("8K", UVec2::new(7680, 4320)),
];

/// For a traced picture, where nobody has said how many.
pub const USUAL_SAMPLES: u32 = 128;
pub const MAX_SAMPLES: u32 = 100_000;

/// A window stays live between turns.
const SAMPLES_PER_TURN: u32 = 2;

pub struct OffscreenRenderer {
    gpu: Gpu,
    painter: Option<Painter>,
    failures: PipelineFailures,
}

/// The pipeline for a picture's cells has failed.
#[derive(Debug, thiserror::Error)]
#[error("the graphics driver cannot compile the shader that draws these cells")]
struct CellsNotDrawn;

impl OffscreenRenderer {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, failures: PipelineFailures) -> Self {
        Self {
            gpu: Gpu {
                device: device.clone(),
                queue: queue.clone(),
            },
            painter: None,
            failures,
        }
    }

    #[cfg(gpu_engine)]
    pub fn without_window(failures: PipelineFailures) -> anyhow::Result<Self> {
        let shared = crate::adapter::shared_device()?;
        Ok(Self::new(&shared.device, &shared.queue, failures))
    }

    /// Whether a picture that was made for `framing`, and failed so, can be made in another way.
    pub fn has_other_way(&self, error: &anyhow::Error, framing: Framing) -> bool {
        error.is::<CellsNotDrawn>() && self.failures.avoid(framing) != framing
    }

    /// Blocks until the tile being drawn is ready.
    pub fn wait(&self) -> anyhow::Result<()> {
        self.gpu.device.poll(wgpu::PollType::wait_indefinitely())?;
        Ok(())
    }

    /// Draws a whole shot in one tile and waits for it, only so that it can be timed.
    pub fn draw_unread(&mut self, picture: &Arc<Picture>, shot: &Shot) -> anyhow::Result<()> {
        let tile = Tile::whole(shot.size);
        self.painter_of(picture).draw(shot, tile);
        let _unread = self.read_back(picture, shot, tile)?;
        self.wait()
    }

    /// Moves an image on without blocking, and returns it once it is whole.
    pub fn advance(&mut self, tiled: &mut TiledImage) -> anyhow::Result<Option<RgbaImage>> {
        self.gpu.device.poll(wgpu::PollType::Poll)?;
        tiled.receive_tile()?;
        let Some(&tile) = tiled.tiles_left.last() else {
            return Ok(Some(std::mem::take(&mut tiled.image)));
        };
        if tiled.in_flight.is_none() && self.work_on(tiled, tile)? {
            tiled.in_flight = Some(self.read_back(&tiled.picture, &tiled.shot, tile)?);
        }
        Ok(None)
    }

    /// Returns whether the tile is finished.
    fn work_on(&mut self, tiled: &mut TiledImage, tile: Tile) -> Result<bool, CellsNotDrawn> {
        let painter = self.painter_of(&tiled.picture);
        if !std::mem::replace(&mut tiled.has_halo, true) {
            painter.sketch_halo(&tiled.shot);
        }
        if tiled.shot.look.trace {
            let last = tiled.samples.min(tiled.samples_done + SAMPLES_PER_TURN);
            let rows = 0..tile.size.y;
            let trace = |pass| {
                painter.refine(
                    &tiled.shot,
                    tile,
                    Strip {
                        pass,
                        rows: rows.clone(),
                    },
                )
            };
            if (tiled.samples_done..last).all(trace) {
                tiled.samples_done = last;
                return Ok(last == tiled.samples);
            }
        }
        painter
            .draw(&tiled.shot, tile)
            .then_some(true)
            .ok_or(CellsNotDrawn)
    }

    fn painter_of(&mut self, picture: &Arc<Picture>) -> &mut Painter {
        let Gpu { device, queue } = &self.gpu;
        let painter = self
            .painter
            .get_or_insert_with(|| Painter::new(device, queue, picture, self.failures.clone()));
        painter.load(picture);
        painter
    }

    fn read_back(
        &mut self,
        picture: &Arc<Picture>,
        shot: &Shot,
        tile: Tile,
    ) -> Result<Readback, CellsNotDrawn> {
        let target = self.gpu.canvas(tile.size, IMAGE_FORMAT);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        if !self
            .painter_of(picture)
            .present(&mut encoder, shot, tile, &target.view)
        {
            return Err(CellsNotDrawn);
        }
        Ok(Readback::start(&self.gpu, encoder, &target, tile))
    }
}
