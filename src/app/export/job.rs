//! The export of one picture or film, frame by frame.

use image::RgbaImage;
use render::{Shot, TiledImage};
use session::Capture;
use session::picture::Framing;

use super::film_encoder::FilmEncoder;
use crate::app::action::ExportOptions;
use crate::app::platform;
use crate::app::platform::ActionSender;

pub(super) struct ExportJob {
    pub options: ExportOptions,
    pub stage: ExportStage,
    pub frames_done: u32,
    /// The framing of the last capture requested. `revision` is the simulation's revision at that time.
    pub framing: Framing,
    pub revision: u64,
    first_shot: Shot,
    samples: u32,
    encoder: Option<FilmEncoder>,
}

pub(super) enum ExportStage {
    /// The world must be stepped to the generation of the film's next frame.
    Stepping,
    /// The session is stepping. Stepping back is a replay, and a capture would not wait for the replay to end.
    AwaitingWorld,
    Ready,
    AwaitingCapture,
    DrawPlan(Box<TiledImage>, Capture),
}

impl ExportJob {
    pub fn new(options: ExportOptions, window: Shot, samples: u32) -> Self {
        let size = options
            .frame
            .map_or(window.size, |frame| frame.size.as_vec2());
        let first_shot = Shot {
            room: options.frame.map_or(window.room, |frame| frame.room),
            is_transparent: options.is_transparent,
            is_dithered: options.film.is_none_or(|film| film.is_mp4),
            ..Shot::centred(window.pose, window.look, size)
        };
        Self {
            options,
            stage: ExportStage::Ready,
            frames_done: 0,
            framing: Framing::default(),
            revision: 0,
            first_shot,
            samples,
            encoder: None,
        }
    }

    /// The shot for the frame being made.
    pub fn shot(&self) -> Shot {
        let mut shot = self.first_shot;
        if let Some(options) = self.options.film {
            let frame = options.film.frame(self.frames_done);
            shot.pose.yaw += frame.turn;
            shot.growth = frame.growth;
        }
        shot
    }

    /// The generations from the previous frame to the one being made. A loop's last frame is followed by its first.
    pub fn generations_to_next(&self) -> i64 {
        self.options.film.map_or(0, |options| {
            let at = |index| options.film.frame(index).generations as i64;
            at(self.frames_done) - at(self.frames_done.saturating_sub(1))
        })
    }

    /// Whether this export takes longer than a plain screenshot.
    pub fn is_slow(&self) -> bool {
        self.options != ExportOptions::default() || self.first_shot.look.is_traced()
    }

    /// The fraction of the export that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let frame_progress = match &self.stage {
            ExportStage::DrawPlan(image, _) => image.progress(),
            _ => 0.0,
        };
        let frames = self.options.film.map_or(1, |options| options.film.frames);
        (self.frames_done as f32 + frame_progress) / frames as f32
    }

    pub fn start_drawing(&mut self, capture: Capture) {
        let image = TiledImage::new(capture.picture.clone(), self.shot(), self.samples);
        self.stage = ExportStage::DrawPlan(Box::new(image), capture);
    }

    /// Adds a finished frame, and returns whether the export is complete.
    pub fn add(&mut self, image: RgbaImage, sender: &ActionSender) -> anyhow::Result<bool> {
        let stage = std::mem::replace(&mut self.stage, ExportStage::Stepping);
        let ExportStage::DrawPlan(_, capture) = stage else {
            return Ok(true);
        };
        let Some(options) = self.options.film else {
            save_picture(image, capture, sender);
            return Ok(true);
        };
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            none => none.insert(FilmEncoder::start(
                options,
                capture.file_stem,
                image.dimensions().into(),
            )?),
        };
        encoder.add(image)?;
        self.frames_done += 1;
        if self.frames_done < options.film.frames {
            return Ok(false);
        }
        self.save_film(Vec::new(), sender)?;
        Ok(true)
    }

    pub fn save_film(&mut self, notices: Vec<String>, sender: &ActionSender) -> anyhow::Result<()> {
        self.encoder
            .take()
            .map_or(Ok(()), |encoder| encoder.save(notices, sender))
    }
}

fn save_picture(image: RgbaImage, capture: Capture, sender: &ActionSender) {
    let Capture {
        link,
        left_out,
        file_stem,
        ..
    } = capture;
    let notices = Vec::from_iter(left_out);
    platform::save_picture(&file_stem, image, link, notices, sender);
}
