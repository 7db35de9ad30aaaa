//! Encodes the frames of a film as a GIF or an MP4.

use image::RgbaImage;
use render::GifFilm;

use crate::app::action::FilmSettings;
use crate::app::platform;
use crate::app::platform::{ActionSender, Mp4Film};

pub(super) enum FilmEncoder {
    Gif {
        film: Box<GifFilm<Vec<u8>>>,
        file_stem: String,
    },
    Mp4(Box<Mp4Film>),
}

impl FilmEncoder {
    pub fn start(options: FilmSettings, file_stem: String, size: [u32; 2]) -> anyhow::Result<Self> {
        Ok(if options.is_mp4 {
            Self::Mp4(Box::new(Mp4Film::start(
                &file_stem,
                size,
                options.frames_per_second,
            )?))
        } else {
            let film = Box::new(GifFilm::new(Vec::new(), size, options.frames_per_second)?);
            Self::Gif { film, file_stem }
        })
    }

    pub fn add(&mut self, image: RgbaImage) -> anyhow::Result<()> {
        match self {
            Self::Gif { film, .. } => film.add(image),
            Self::Mp4(film) => film.add(&image),
        }
    }

    pub fn save(self, notices: Vec<String>, sender: &ActionSender) -> anyhow::Result<()> {
        match self {
            Self::Gif { film, file_stem } => {
                platform::save_gif(&file_stem, film.finish()?, notices, sender);
            }
            Self::Mp4(film) => film.save(notices, sender),
        }
        Ok(())
    }
}
