//! Reads and writes files on disk, within limits and without ever leaving half of one.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use crate::formats::MAX_BYTES;

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {} MB",
            MAX_BYTES / 1_000_000
        )));
    }
    read_stream(file)
}

/// Stops one byte past the limit, which the readers then refuse.
pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    stream.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}

/// Where links point: `LIFECUBE_SITE`, or else where `trunk serve` puts the site.
pub fn site_address() -> String {
    let setting = std::env::var("LIFECUBE_SITE").ok().filter(|address| !address.is_empty());
    setting
        .as_deref()
        .and_then(|address| address.split('#').next())
        .unwrap_or("http://127.0.0.1:8080/")
        .to_owned()
}

/// A file that takes its name only once all of it is on disk. Dropping it changes nothing.
pub struct AtomicFile {
    writer: BufWriter<File>,
    /// The draft and its destination. Pipes and devices cannot be replaced, and have none.
    pending: Option<(tempfile::TempPath, PathBuf)>,
}

impl AtomicFile {
    pub fn create(path: &Path) -> io::Result<Self> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|existing| !existing.is_file()) {
            return Ok(Self { writer: BufWriter::new(File::create(path)?), pending: None });
        }
        if existing.as_ref().is_some_and(|existing| existing.permissions().readonly()) {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
        // Writing through a symbolic link must keep the link.
        let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
        let folder = path.parent().unwrap_or(&path);
        // `File::create_new` gives the usual permissions, where a temporary file is private.
        let draft: NamedTempFile = tempfile::Builder::new()
            .prefix(".lifecube-")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        let (file, draft) = draft.into_parts();
        Ok(Self { writer: BufWriter::new(file), pending: Some((draft, path)) })
    }

    /// Where another program may write the contents.
    pub fn draft_path(&self) -> Option<&Path> {
        self.pending.as_ref().map(|(draft, _)| &**draft)
    }

    pub fn finish(self) -> io::Result<()> {
        let file = self.writer.into_inner().map_err(|error| error.into_error())?;
        let Some((draft, path)) = self.pending else { return Ok(()) };
        file.sync_all()?;
        drop(file);
        Ok(draft.persist(path)?)
    }
}

impl Write for AtomicFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_unfinished_save_leaves_the_old_file_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("world.rle");
        fs::write(&path, "old").unwrap();
        for (finishes, expected) in [(false, "old"), (true, "new")] {
            let mut file = AtomicFile::create(&path).unwrap();
            file.write_all(b"new").and_then(|()| file.flush()).unwrap();
            assert_eq!(fs::read_to_string(&path).unwrap(), "old");
            if finishes {
                file.finish().unwrap()
            } else {
                drop(file)
            }
            assert_eq!(fs::read_to_string(&path).unwrap(), expected);
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        }
    }
}
