//! What a world is written as: files, links and pictures.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::sync::atomic::AtomicBool;

use anyhow::{Context, anyhow, ensure};
use formats::{Format, link, picture_file};
use life::{Bounds, PatternError};
use session::picture::{Image, SoftwarePainter};
use session::storage::disk;
use session::storage::disk::AtomicFile;

use super::sinks::{LimitedBuffer, Stoppable, check_stop};
use super::{Cause, Refusal, World};

/// A pickle is made in memory, beside the world.
const MAX_PICKLE_BYTES: u64 = 500_000_000;

const PIXELS: std::ops::RangeInclusive<u32> = 32..=2048;

const PAINTER_OF_FILES: SoftwarePainter = SoftwarePainter {
    pixels: 1024,
    region: None,
    angles: [35.0, 24.0],
};

/// Each of these returns notices of what the format could not keep, and gives up once `stop` is set.
impl World {
    /// In the format of the file's extension. An error leaves any old file as it was.
    pub fn save(&self, path: &Path, stop: &AtomicBool) -> Result<Vec<String>, Refusal> {
        let save = || {
            let mut file = AtomicFile::create(path)?;
            let notices = self.write(&disk::name_of(path), &mut file, stop)?;
            check_stop(stop)?;
            file.finish()?;
            anyhow::Ok(notices)
        };
        save().with_context(|| format!("cannot write {path:?}"))
    }

    /// What a file of this name would hold.
    pub fn encode(&self, name: &str, stop: &AtomicBool) -> Result<(Vec<u8>, Vec<String>), Refusal> {
        let mut buffer = LimitedBuffer::new(self.max_memory());
        let notices =
            self.write(name, &mut buffer, stop)
                .map_err(|refusal| match Cause::of(&refusal) {
                    Cause::System(ErrorKind::OutOfMemory) => refusal
                        .context("the file does not fit in the world's max_memory, so use save"),
                    _ => refusal,
                })?;
        Ok((buffer.bytes, notices))
    }

    fn write(
        &self,
        name: &str,
        out: &mut dyn Write,
        stop: &AtomicBool,
    ) -> Result<Vec<String>, Refusal> {
        let out = &mut Stoppable { out, stop };
        if name.to_lowercase().ends_with(".png") {
            let export = self.export()?;
            let link = link::write(&export).ok();
            let Image { size, rgba } = PAINTER_OF_FILES.draw(self.universe(), &self.look)?;
            picture_file::write(out, size, &rgba, link.as_deref())?;
            return Ok(Vec::from_iter(picture_file::left_out(
                &export,
                link.as_deref(),
            )));
        }
        let format = Format::for_file(name, self.universe().rule().dimensions());
        let format = format.map_err(|choices| anyhow!("{choices}, .png"))?;
        Ok(format.write(&self.export()?, out)?)
    }

    /// A saved world, since every later release opens those.
    pub fn pickled(&self, stop: &AtomicBool) -> Result<Vec<u8>, Refusal> {
        let export = self.export()?;
        let mut buffer = LimitedBuffer::new(MAX_PICKLE_BYTES);
        let out = &mut buffer;
        let written = Format::SAVED_WORLD.write(&export, &mut Stoppable { out, stop });
        written.context("cannot pickle this world")?;
        Ok(buffer.bytes)
    }
}

impl World {
    /// With no site, it points to the one that the command line's links do. Notices come with it.
    pub fn link(&self, site: Option<String>) -> Result<(String, Vec<String>), Refusal> {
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
    ) -> Result<Vec<u8>, Refusal> {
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
