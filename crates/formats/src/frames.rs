//! The frames of an animation: the names of numbered files, and an animation that is built in memory.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use scene::Shape;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::{Export, Format, FormatError, UsdAnimation};

/// The path of frame `number` of `count`, as in `NAME-0001.ply` or `NAME-0001.csv.gz`.
pub fn numbered_path(path: &Path, number: u32, count: u32) -> PathBuf {
    let extension = path.extension().unwrap_or_default();
    if extension.eq_ignore_ascii_case("gz") {
        return numbered_path(&path.with_extension(""), number, count)
            .with_added_extension(extension);
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!(
        "-{number:0digits$}.",
        digits = count.to_string().len().max(4)
    ));
    name.push(extension);
    path.with_file_name(name)
}

enum Container {
    Usd(UsdAnimation),
    Zip(Box<ZipWriter<Cursor<Vec<u8>>>>),
}

/// An animation as one file, for a download: USD, or a zip archive of numbered files.
pub struct AnimationFile {
    format: Format,
    count: u32,
    added: u32,
    container: Container,
}

impl AnimationFile {
    /// The extension of an animation whose frames are in `format`.
    pub fn extension(format: Format) -> &'static str {
        if format.holds_frames() {
            format.extension
        } else {
            "zip"
        }
    }

    pub fn new(format: Format, shape: Shape, count: u32) -> Result<Self, FormatError> {
        let container = if format.holds_frames() {
            Container::Usd(UsdAnimation::new(shape, || {
                Ok(Box::new(Cursor::new(Vec::new())))
            })?)
        } else {
            Container::Zip(Box::new(ZipWriter::new(Cursor::new(Vec::new()))))
        };
        Ok(Self {
            format,
            count,
            added: 0,
            container,
        })
    }

    /// Adds the next frame, unless the file is already past the model's limit of bytes.
    pub fn add(&mut self, export: &Export) -> Result<(), FormatError> {
        let bytes = match &self.container {
            Container::Usd(usd) => usd.bytes(),
            Container::Zip(zip) => zip.get_ref().map_or(0, Cursor::position),
        };
        if bytes > export.model.max_bytes {
            return Err(FormatError::new(format!(
                "it has passed the limit of {} MB",
                export.model.max_bytes / 1_000_000
            )));
        }
        match &mut self.container {
            Container::Usd(usd) => usd.add(export)?,
            Container::Zip(zip) => {
                let mut frame = Vec::new();
                self.format.write(export, &mut frame)?;
                let name = Path::new("frame").with_extension(self.format.extension);
                let name = numbered_path(&name, self.added + 1, self.count);
                let options = SimpleFileOptions::DEFAULT.compression_level(Some(1));
                zip.start_file(name.to_string_lossy(), options)
                    .map_err(io::Error::from)?;
                io::Write::write_all(zip, &frame)?;
            }
        }
        self.added += 1;
        Ok(())
    }

    pub fn frames_added(&self) -> u32 {
        self.added
    }

    pub fn finish(self) -> Result<Vec<u8>, FormatError> {
        match self.container {
            Container::Usd(usd) => {
                let mut bytes = Vec::new();
                usd.finish(&mut bytes)?;
                Ok(bytes)
            }
            Container::Zip(zip) => Ok(zip.finish().map_err(io::Error::from)?.into_inner()),
        }
    }
}
