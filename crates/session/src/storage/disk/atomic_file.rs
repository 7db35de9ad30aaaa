//! Atomic saves, which never leave half a file under its final name.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use super::destination::{destination, open_stream};
use super::name_of;

/// A model may be gigabytes, written a few bytes at a time.
const BUFFER_BYTES: usize = 1 << 18;

/// A file that gets its final name only once all of it is on disk. Dropping it unfinished leaves any old file as it
/// was.
pub struct AtomicFile {
    writer: BufWriter<File>,
    /// The temporary file and its destination. `None` for a pipe or a device, which cannot be replaced.
    pending: Option<(tempfile::TempPath, PathBuf)>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        // Writing through a symbolic link must keep the link.
        let path = destination(path)?;
        let existing = fs::metadata(&path).ok();
        if let Some(existing) = &existing
            && let Some(stream) = open_stream(&path, existing)?
        {
            return Ok(Self {
                writer: BufWriter::new(stream),
                pending: None,
            });
        }
        if existing
            .as_ref()
            .is_some_and(|existing| existing.permissions().readonly())
        {
            return Err(io::Error::new(
                io::ErrorKind::PermissionDenied,
                "the file is read-only",
            ));
        }
        let folder = path.parent().unwrap_or(&path);
        // A killed process leaves the temporary file behind, so that file is not hidden and is named after its
        // destination.
        let name = name_of(&path);
        let prefix = format!("{}.", &name[..name.floor_char_boundary(100)]);
        // `File::create_new` gives the usual permissions, where a temporary file is private.
        let draft = tempfile::Builder::new()
            .prefix(&prefix)
            .suffix(".part")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        let (file, draft) = draft.into_parts();
        Ok(Self {
            writer: BufWriter::with_capacity(BUFFER_BYTES, file),
            pending: Some((draft, path)),
        })
    }

    pub fn save(path: &Path, bytes: &[u8]) -> io::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(bytes)?;
        file.finish()
    }

    /// The path of the temporary file, to which another program may write the contents.
    pub fn draft_path(&self) -> Option<&Path> {
        self.pending.as_ref().map(|(draft, _)| &**draft)
    }

    pub fn finish(self) -> io::Result<()> {
        let file = self
            .writer
            .into_inner()
            .map_err(|error| error.into_error())?;
        let Some((draft, path)) = self.pending else {
            return Ok(());
        };
        file.sync_all()?;
        drop(file);
        Ok(draft.persist(path)?)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}
