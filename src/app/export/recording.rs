//! One picture or film on its way to a file.

use image::RgbaImage;

use crate::app::action::ExportOrder;
use crate::app::platform::{self, ActionSender};
use crate::formats::picture_file;
use crate::picture::Framing;
use crate::render::{GifFilm, Shot, TiledImage};
use crate::session::Capture;

const FRAMES_PER_SECOND: u16 = 15;

pub(super) struct Recording {
    pub order: ExportOrder,
    pub stage: Stage,
    pub frames_done: u32,
    /// What the last capture was asked for with, and the simulation's revision then.
    pub framing: Framing,
    pub revision: u64,
    first_shot: Shot,
    /// The frames so far, and the name that the last one gave them.
    film: Option<(GifFilm<Vec<u8>>, String)>,
}

pub(super) enum Stage {
    /// For the next frame of a film, which is a generation on.
    Stepping,
    Ready,
    AwaitingCapture,
    Drawing(Box<TiledImage>, Capture),
}

impl Recording {
    pub fn new(order: ExportOrder, window: Shot) -> Self {
        let size = order
            .frame
            .map_or(window.size, |frame| frame.size.as_vec2());
        let first_shot = Shot {
            room: order.frame.map_or(window.room, |frame| frame.room),
            is_transparent: order.is_transparent,
            is_dithered: order.film.is_none(),
            ..Shot::centred(window.pose, window.look, size)
        };
        Self {
            order,
            stage: Stage::Ready,
            frames_done: 0,
            framing: Framing::default(),
            revision: 0,
            first_shot,
            film: None,
        }
    }

    /// For the frame being made.
    pub fn shot(&self) -> Shot {
        let mut shot = self.first_shot;
        if let Some(film) = self.order.film {
            shot.pose.yaw +=
                film.orbit_degrees.to_radians() * self.frames_done as f32 / film.frames as f32;
        }
        shot
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        let of_frame = match &self.stage {
            Stage::Drawing(image, _) => image.progress(),
            _ => 0.0,
        };
        let frames = self.order.film.map_or(1, |film| film.frames);
        (self.frames_done as f32 + of_frame) / frames as f32
    }

    pub fn start_drawing(&mut self, capture: Capture) {
        let image = TiledImage::new(capture.picture.clone(), self.shot());
        self.stage = Stage::Drawing(Box::new(image), capture);
    }

    /// Returns whether it is finished.
    pub fn add(&mut self, image: RgbaImage, sender: &ActionSender) -> anyhow::Result<bool> {
        let stage = std::mem::replace(&mut self.stage, Stage::Stepping);
        let Stage::Drawing(_, capture) = stage else {
            return Ok(true);
        };
        let Some(order) = self.order.film else {
            save_picture(image, capture, sender);
            return Ok(true);
        };
        let mut film = match self.film.take() {
            Some((film, _)) => film,
            None => GifFilm::new(Vec::new(), image.dimensions().into(), FRAMES_PER_SECOND)?,
        };
        film.add(image)?;
        self.film = Some((film, capture.file_stem));
        self.frames_done += 1;
        if self.frames_done < order.frames {
            return Ok(false);
        }
        self.save_film(Vec::new(), sender)?;
        Ok(true)
    }

    pub fn save_film(&mut self, notices: Vec<String>, sender: &ActionSender) -> anyhow::Result<()> {
        if let Some((film, file_stem)) = self.film.take() {
            let bytes = film.finish()?;
            let encode = move |out: &mut Vec<u8>| std::io::Write::write_all(out, &bytes);
            platform::save_under_new_name(&file_stem, "gif", encode, notices, sender);
        }
        Ok(())
    }
}

fn save_picture(image: RgbaImage, capture: Capture, sender: &ActionSender) {
    let Capture {
        link, file_stem, ..
    } = capture;
    let notices = match link {
        Some(_) => Vec::new(),
        None => vec![picture_file::WITHOUT_WORLD.to_owned()],
    };
    let size = image.dimensions().into();
    let encode = move |out: &mut Vec<u8>| picture_file::write(out, size, &image, link.as_deref());
    platform::save_under_new_name(&file_stem, "png", encode, notices, sender);
}
