//! Writes rendered frames as PNGs, a GIF or an MP4. A file gets its final name only when it is complete.

use std::path::{Path, PathBuf};

use anyhow::bail;
use formats::{numbered_path, picture_file};
use image::RgbaImage;
use render::GifFilm;
use session::storage::disk::{AtomicFile, Mp4File};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FrameFormat {
    Png,
    Gif,
    Mp4,
}

impl FrameFormat {
    pub fn of(path: &Path) -> anyhow::Result<Self> {
        match path
            .extension()
            .unwrap_or_default()
            .to_ascii_lowercase()
            .to_str()
        {
            Some("png") => Ok(Self::Png),
            Some("gif") => Ok(Self::Gif),
            Some("mp4") => Ok(Self::Mp4),
            _ => bail!(
                "cannot write {path:?}: the name must end in .png, .gif or .mp4. `lifecube run` writes models and patterns"
            ),
        }
    }
}

enum Sink {
    Pngs,
    Gif(Box<GifFilm<AtomicFile>>),
    Mp4(Box<Mp4File>),
}

pub struct FrameWriter<'a> {
    pub path: &'a Path,
    frames: u32,
    added: u32,
    sink: Sink,
}

impl<'a> FrameWriter<'a> {
    pub fn start(
        kind: FrameFormat,
        path: &'a Path,
        size: [u32; 2],
        frames: u32,
        fps: u16,
    ) -> anyhow::Result<Self> {
        // Creating the file checks, before any drawing, that the folder can be written. PNG and MP4 output need it for
        // nothing else.
        let file = AtomicFile::create(path)?;
        let sink = match kind {
            FrameFormat::Png => Sink::Pngs,
            FrameFormat::Gif => Sink::Gif(Box::new(GifFilm::new(file, size, fps)?)),
            FrameFormat::Mp4 => Sink::Mp4(Box::new(Mp4File::create(path, size, fps)?)),
        };
        Ok(Self {
            path,
            frames,
            added: 0,
            sink,
        })
    }

    pub fn add(
        &mut self,
        image: RgbaImage,
        link: impl FnOnce() -> Option<String>,
    ) -> anyhow::Result<()> {
        self.added += 1;
        match &mut self.sink {
            Sink::Pngs => {
                let mut file = AtomicFile::create(&self.png_path(self.added))?;
                picture_file::write(
                    &mut file,
                    image.dimensions().into(),
                    &image,
                    link().as_deref(),
                )?;
                Ok(file.finish()?)
            }
            Sink::Gif(film) => film.add(image),
            Sink::Mp4(film) => Ok(film.add(&image)?),
        }
    }

    fn png_path(&self, number: u32) -> PathBuf {
        if self.frames == 1 {
            return self.path.to_owned();
        }
        numbered_path(&self.path.with_extension("png"), number, self.frames)
    }

    /// Completes the output, and returns a line that says which files were written.
    pub fn finish(self) -> anyhow::Result<String> {
        match self.sink {
            Sink::Pngs if self.frames > 1 => {
                return Ok(format!(
                    "Wrote {} to {}",
                    self.png_path(1).display(),
                    self.png_path(self.frames).display()
                ));
            }
            Sink::Pngs => {}
            Sink::Gif(film) => film.finish()?.finish()?,
            Sink::Mp4(film) => film.finish()?,
        }
        Ok(format!("Wrote {}", self.path.display()))
    }
}
