//! Writes a world as a file, a pickle, a link or a picture.
//!
//! A function that takes `stop` gives up once that flag is set. Returned strings are notices of what a format left out.

use std::error::Error;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, anyhow, ensure};
use formats::{Export, Format, ModelOptions, link, picture_file};
use life::{Bounds, PatternError, Tones};
use session::picture::{Image, SoftwarePainter};
use session::storage::disk;
use session::storage::disk::AtomicFile;

use crate::errors::io_error;
use crate::model::ModelArguments;
use crate::state::{WorldState, with_hints};

/// The limit on a pickle, which is built in memory beside the world.
const MAX_PICKLE_BYTES: u64 = 500_000_000;

const PIXELS: std::ops::RangeInclusive<u32> = 32..=2048;

/// The painter of a world that is saved as a PNG.
const FILE_PAINTER: SoftwarePainter = SoftwarePainter {
    pixels: 1024,
    region: None,
    angles: [35.0, 24.0],
};

impl WorldState {
    /// Saves the world in the format of the file's extension. An error leaves any old file as it was.
    pub fn save(
        &self,
        path: &Path,
        model: &ModelArguments,
        stop: &AtomicBool,
    ) -> anyhow::Result<Vec<String>> {
        let save = || {
            let mut file = AtomicFile::create(path)?;
            let notices = self.write(&disk::name_of(path), model, &mut file, stop)?;
            check_stop(stop)?;
            file.finish()?;
            anyhow::Ok(notices)
        };
        save().with_context(|| format!("cannot write {path:?}"))
    }

    /// Returns the bytes that a file of this name would hold.
    pub fn encode(
        &self,
        name: &str,
        model: &ModelArguments,
        stop: &AtomicBool,
    ) -> anyhow::Result<(Vec<u8>, Vec<String>)> {
        let mut buffer = LimitedBuffer::new(self.universe().limits().bytes());
        let notices = self
            .write(name, model, &mut buffer, stop)
            .map_err(|error| {
                if error.chain().any(is_full_buffer) {
                    error.context("the file does not fit in the world's max_memory, so use save")
                } else {
                    error
                }
            })?;
        Ok((buffer.bytes, notices))
    }

    fn write(
        &self,
        name: &str,
        model: &ModelArguments,
        out: &mut dyn Write,
        stop: &AtomicBool,
    ) -> anyhow::Result<Vec<String>> {
        let out = &mut Stoppable { out, stop };
        if name.to_lowercase().ends_with(".png") {
            let export = self.export()?;
            let link = link::write(&export).ok();
            let Image { size, rgba } = FILE_PAINTER.draw(self.universe(), &self.look)?;
            picture_file::write(out, size, &rgba, link.as_deref())?;
            return Ok(Vec::from_iter(picture_file::left_out(
                &export,
                link.as_deref(),
            )));
        }
        let format = Format::for_file(name, self.universe().rule().dimensions());
        let format = format.map_err(|choices| anyhow!("{choices}, .png"))?;
        self.with_export(format, model, stop, |export| {
            Ok(with_hints(format.write(&export, out)?))
        })
    }

    /// Calls `write` with all that a format needs of the world.
    pub fn with_export<T>(
        &self,
        format: Format,
        model: &ModelArguments,
        stop: &AtomicBool,
        write: impl FnOnce(Export) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let (look, printing) = (model.look(self.look)?, model.printing(format)?);
        let write = |ages: Option<&Tones>| {
            let model = ModelOptions {
                look,
                printing,
                ages,
                ..ModelOptions::default()
            };
            write(Export {
                model,
                ..self.export()?
            })
        };
        if format.needs_ages(&look) {
            return self.with_ages(stop, |ages| write(Some(ages)))?;
        }
        write(None)
    }

    /// The world in the format of a saved world, which every later release can open.
    pub fn pickled(&self, stop: &AtomicBool) -> anyhow::Result<Vec<u8>> {
        let export = self.export()?;
        let mut buffer = LimitedBuffer::new(MAX_PICKLE_BYTES);
        let out = &mut buffer;
        let written = Format::SAVED_WORLD.write(&export, &mut Stoppable { out, stop });
        written.context("cannot pickle this world")?;
        Ok(buffer.bytes)
    }

    /// A link to the world. With no `site`, the link points where the command line's links do.
    pub fn link(&self, site: Option<String>) -> anyhow::Result<(String, Vec<String>)> {
        let mut notices = Vec::new();
        let site = site.unwrap_or_else(|| disk::stored_site_address(&mut notices));
        let export = self.export()?;
        let fragment = link::write(&export)?;
        notices.extend(link::left_out(&export, &fragment));
        Ok((link::with_address(&site, &fragment), notices))
    }

    /// A PNG of a box of cells, seen at a yaw and a pitch in degrees.
    pub fn picture(
        &self,
        pixels: u32,
        region: Option<Bounds>,
        angles: [f32; 2],
    ) -> anyhow::Result<Vec<u8>> {
        ensure!(
            PIXELS.contains(&pixels),
            "a picture's side is from {} to {} pixels, not {pixels}",
            PIXELS.start(),
            PIXELS.end()
        );
        ensure!(
            angles.iter().all(|angle| angle.is_finite()),
            "the yaw and the pitch are numbers of degrees, not {angles:?}"
        );
        if let Some(region) = region {
            ensure!(
                Bounds::everywhere().contains_box(region),
                PatternError::TooFar
            );
            ensure!(region.contains(region.min), "the box has no cells");
        }
        let painter = SoftwarePainter {
            pixels,
            region,
            angles,
        };
        let Image { size, rgba } = painter.draw(self.universe(), &self.look)?;
        let mut bytes = Vec::new();
        picture_file::write(&mut bytes, size, &rgba, None)?;
        Ok(bytes)
    }
}

fn check_stop(stop: &AtomicBool) -> io::Result<()> {
    if stop.load(Ordering::Relaxed) {
        return Err(io::Error::other("the save was interrupted"));
    }
    Ok(())
}

/// A writer that fails once `stop` is set.
struct Stoppable<'a> {
    out: &'a mut dyn Write,
    stop: &'a AtomicBool,
}

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check_stop(self.stop)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A buffer that fails at a limit, since a file can take a hundred times the memory of its world.
struct LimitedBuffer {
    bytes: Vec<u8>,
    max_bytes: u64,
}

impl LimitedBuffer {
    fn new(max_bytes: u64) -> Self {
        Self {
            bytes: Vec::new(),
            max_bytes,
        }
    }
}

impl Write for LimitedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.bytes.len() + bytes.len()) as u64 > self.max_bytes {
            let cause = format!("it takes more than {} MB", self.max_bytes / 1_000_000);
            return Err(io::Error::new(io::ErrorKind::OutOfMemory, cause));
        }
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

fn is_full_buffer(cause: &(dyn Error + 'static)) -> bool {
    io_error(cause).is_some_and(|error| error.kind() == ErrorKind::OutOfMemory)
}
