//! Writes an animation to the disk, a frame at a time: one USD file, or a numbered file for each frame.

use std::io;
use std::path::{Path, PathBuf};

use anyhow::Context;
use formats::{Export, Format, UsdAnimation, numbered_path};
use scene::Shape;

use super::{AtomicFile, destination};

pub struct FrameFiles {
    path: PathBuf,
    format: Format,
    count: u32,
    added: u32,
    usd: Option<UsdAnimation>,
    /// What the first frame's format left out. Every frame leaves out the same.
    notices: Vec<String>,
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {path:?}")
}

impl FrameFiles {
    pub const MAX_FRAMES: u32 = 1_000_000;

    pub fn new(path: &Path, format: Format, shape: Shape, count: u32) -> anyhow::Result<Self> {
        // The spools go beside the file, since the system's temporary folder may be in memory.
        let usd = || -> io::Result<_> {
            let folder = destination(path)?.with_file_name("");
            UsdAnimation::new(shape, || Ok(Box::new(tempfile::tempfile_in(&folder)?)))
        };
        Ok(Self {
            path: path.to_owned(),
            format,
            count,
            added: 0,
            usd: format
                .holds_frames()
                .then(usd)
                .transpose()
                .with_context(|| cannot_write(path))?,
            notices: Vec::new(),
        })
    }

    pub fn frames_added(&self) -> u32 {
        self.added
    }

    /// Adds the next frame. After an error, finishing keeps the frames that came before.
    pub fn add(&mut self, export: &Export) -> anyhow::Result<()> {
        let number = self.added + 1;
        if let Some(usd) = &mut self.usd {
            let failure = || format!("cannot write frame {number} of {:?}", self.path);
            usd.add(export).with_context(failure)?;
        } else {
            let path = numbered_path(&self.path, number, self.count);
            let write = || {
                let mut file = AtomicFile::create(&path)?;
                let notices = self.format.write(export, &mut file)?;
                file.finish()?;
                anyhow::Ok(notices)
            };
            let notices = write().with_context(|| cannot_write(&path))?;
            if number == 1 {
                self.notices = notices;
            }
        }
        self.added = number;
        Ok(())
    }

    /// The files of the frames so far, which exist once the animation is finished.
    pub fn paths(&self) -> impl DoubleEndedIterator<Item = PathBuf> {
        let files = if self.usd.is_some() {
            self.added.min(1)
        } else {
            self.added
        };
        (1..=files).map(|number| match self.usd {
            Some(_) => self.path.clone(),
            None => numbered_path(&self.path, number, self.count),
        })
    }

    /// Completes the animation with the frames so far, and returns notices of what its format left out.
    pub fn finish(self) -> anyhow::Result<Vec<String>> {
        if let Some(usd) = self.usd.filter(|_| self.added > 0) {
            let write = || {
                let mut file = AtomicFile::create(&self.path)?;
                usd.finish(&mut file)?;
                file.finish()
            };
            write().with_context(|| cannot_write(&self.path))?;
        }
        Ok(self.notices)
    }
}
