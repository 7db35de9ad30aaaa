//! Draws each frame of a film, and passes it to the frame writer.

use std::sync::Arc;

use anyhow::Context;
use formats::{link, picture_file};
use image::RgbaImage;
use render::{Film, OffscreenRenderer, PipelineFailures, Shot, TiledImage};
use session::picture::{Picture, Tower};

use super::film_world::FilmWorld;
use super::frame_writer::FrameWriter;
use crate::cli::progress::Progress;
use crate::cli::{output, signals};

/// The progress bar's steps for one frame.
const STEPS: u64 = 1000;

pub struct FrameRenderer {
    renderer: OffscreenRenderer,
    failures: PipelineFailures,
    /// Light paths for each pixel, if the look is path-traced.
    samples: u32,
}

impl FrameRenderer {
    pub fn new(samples: u32) -> anyhow::Result<Self> {
        let failures = PipelineFailures::default();
        Ok(Self {
            renderer: OffscreenRenderer::without_window(failures.clone())?,
            failures,
            samples,
        })
    }

    /// Draws and writes every frame, and returns notices for the user.
    pub fn render_film(
        &mut self,
        world: &mut FilmWorld,
        film: &Film,
        first_shot: Shot,
        writer: &mut FrameWriter,
    ) -> anyhow::Result<Vec<String>> {
        let progress = Progress::new(u64::from(film.frames) * STEPS, "drawn");
        let mut notices = Vec::new();
        let mut note = |notice: String| {
            if !notices.contains(&notice) {
                notices.push(notice);
            }
        };
        let mut has_shown_cells = false;
        for index in 0..film.frames {
            let frame = film.frame(index);
            let mut shot = first_shot;
            shot.pose.yaw += frame.turn;
            shot.growth = frame.growth;
            let report =
                |share: f32| progress.set(u64::from(index) * STEPS + (share * STEPS as f32) as u64);
            let (picture, image) =
                self.draw_with_fallback(world, frame.generations, shot, report)?;
            if picture.outline.is_some() || (picture.is_flat() && picture.cells.is_some()) {
                has_shown_cells = true;
            }
            for notice in limit_notices(&picture, &shot) {
                note(notice);
            }
            let link = || {
                let mut timeline = world.timeline();
                let now = timeline.finish_generation();
                let export = now.export(Some(shot.view()));
                let link = link::write(&export).ok();
                if let Some(notice) = picture_file::left_out(&export, link.as_deref()) {
                    note(notice);
                }
                link
            };
            writer
                .add(image, link)
                .with_context(|| output::cannot_write(writer.path))?;
        }
        if !has_shown_cells {
            note(empty_picture_notice(world));
        }
        Ok(notices)
    }

    /// Draws one frame. If the driver cannot draw one form of picture, another form is tried. If the device skips work,
    /// the frame is drawn again.
    fn draw_with_fallback(
        &mut self,
        world: &mut FilmWorld,
        generations: u64,
        shot: Shot,
        report: impl Fn(f32),
    ) -> anyhow::Result<(Arc<Picture>, RgbaImage)> {
        loop {
            let framing = self.failures.avoid(shot.framing());
            let picture = world.picture(generations, &framing)?;
            let image = self.draw(
                TiledImage::new(picture.clone(), shot, self.samples),
                &report,
            );
            output::notices(&self.failures.take_notes());
            match image {
                Err(error) if self.renderer.should_retry(&error, framing) => {}
                image => return Ok((picture, image?)),
            }
        }
    }

    /// Draws every tile of an image. `report` is called with the fraction that is done.
    fn draw(&mut self, mut tiled: TiledImage, report: impl Fn(f32)) -> anyhow::Result<RgbaImage> {
        loop {
            signals::check()?;
            report(tiled.progress());
            let cannot_draw = "cannot draw the picture";
            match self.renderer.advance(&mut tiled).context(cannot_draw)? {
                Some(image) => return Ok(image),
                None => self.renderer.wait().context(cannot_draw)?,
            }
        }
    }
}

fn limit_notices(picture: &Picture, shot: &Shot) -> Vec<String> {
    let has_cubes = picture.outline.is_some();
    let limit_notices = [
        (picture.is_cropped, Tower::CROPPED),
        (
            picture.is_partial,
            "The world is too large to be drawn whole.",
        ),
        (
            shot.look.is_traced() && has_cubes && !picture.is_volume(),
            "The cells lie too far apart to be traced, so the picture has plain light.",
        ),
        (
            shot.growth < 1.0 && !picture.has_motion,
            "Cubes do not grow smoothly in a tower or in so large a world, so frames repeat.",
        ),
    ];
    let found = limit_notices.into_iter().filter(|&(applies, _)| applies);
    found.map(|(_, notice)| notice.to_owned()).collect()
}

fn empty_picture_notice(world: &FilmWorld) -> String {
    let mut timeline = world.timeline();
    let universe = timeline.finish_generation().universe;
    let generation = universe.generation();
    if universe.population().total() == 0 {
        format!("The world is empty at generation {generation}, so the picture has no cells.")
    } else {
        "The view hides every cell, so the picture is empty.".to_owned()
    }
}
