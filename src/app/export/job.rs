//! The export of one picture or film, frame by frame.

use image::RgbaImage;
use render::{Shot, TiledImage};
use session::Capture;
use session::picture::Framing;

use super::film_encoder::Reel;
use crate::app::action::ExportOrder;
use crate::app::platform;
use crate::app::platform::ActionSender;

pub(super) struct Recording {
    pub order: ExportOrder,
    pub stage: Stage,
    pub frames_done: u32,
    /// The framing of the last capture requested. `revision` is the simulation's revision at that time.
    pub framing: Framing,
    pub revision: u64,
    first_shot: Shot,
    samples: u32,
    reel: Option<Reel>,
}

pub(super) enum Stage {
    /// The world must be stepped to the generation of the film's next frame.
    Stepping,
    /// The session is stepping. Stepping back is a replay, and a capture would not wait for the replay to end.
    AwaitingWorld,
    Ready,
    AwaitingCapture,
    Drawing(Box<TiledImage>, Capture),
}

impl Recording {
    pub fn new(order: ExportOrder, window: Shot, samples: u32) -> Self {
        let size = order
            .frame
            .map_or(window.size, |frame| frame.size.as_vec2());
        let first_shot = Shot {
            room: order.frame.map_or(window.room, |frame| frame.room),
            is_transparent: order.is_transparent,
            is_dithered: order.film.is_none_or(|film| film.is_mp4),
            ..Shot::centred(window.pose, window.look, size)
        };
        Self {
            order,
            stage: Stage::Ready,
            frames_done: 0,
            framing: Framing::default(),
            revision: 0,
            first_shot,
            samples,
            reel: None,
        }
    }

    /// The shot for the frame being made.
    pub fn shot(&self) -> Shot {
        let mut shot = self.first_shot;
        if let Some(order) = self.order.film {
            let frame = order.film.frame(self.frames_done);
            shot.pose.yaw += frame.turn;
            shot.growth = frame.growth;
        }
        shot
    }

    /// The generations from the previous frame to the one being made. A loop's last frame is followed by its first.
    pub fn generations_to_next(&self) -> i64 {
        self.order.film.map_or(0, |order| {
            let at = |index| order.film.frame(index).generations as i64;
            at(self.frames_done) - at(self.frames_done.saturating_sub(1))
        })
    }

    /// Whether this export takes longer than a plain screenshot.
    pub fn is_slow(&self) -> bool {
        self.order != ExportOrder::default() || self.first_shot.look.is_traced()
    }

    /// The fraction of the export that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        let of_frame = match &self.stage {
            Stage::Drawing(image, _) => image.progress(),
            _ => 0.0,
        };
        let frames = self.order.film.map_or(1, |order| order.film.frames);
        (self.frames_done as f32 + of_frame) / frames as f32
    }

    pub fn start_drawing(&mut self, capture: Capture) {
        let image = TiledImage::new(capture.picture.clone(), self.shot(), self.samples);
        self.stage = Stage::Drawing(Box::new(image), capture);
    }

    /// Adds a finished frame, and returns whether the export is complete.
    pub fn add(&mut self, image: RgbaImage, sender: &ActionSender) -> anyhow::Result<bool> {
        let stage = std::mem::replace(&mut self.stage, Stage::Stepping);
        let Stage::Drawing(_, capture) = stage else {
            return Ok(true);
        };
        let Some(order) = self.order.film else {
            save_picture(image, capture, sender);
            return Ok(true);
        };
        let reel = match &mut self.reel {
            Some(reel) => reel,
            none => none.insert(Reel::start(
                order,
                capture.file_stem,
                image.dimensions().into(),
            )?),
        };
        reel.add(image)?;
        self.frames_done += 1;
        if self.frames_done < order.film.frames {
            return Ok(false);
        }
        self.save_film(Vec::new(), sender)?;
        Ok(true)
    }

    pub fn save_film(&mut self, notices: Vec<String>, sender: &ActionSender) -> anyhow::Result<()> {
        self.reel
            .take()
            .map_or(Ok(()), |reel| reel.save(notices, sender))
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
