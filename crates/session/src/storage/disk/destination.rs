//! Resolves a path that is to be written, through symbolic links and to pipes or devices.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

/// The most symbolic links that are followed, which is also Linux's limit.
const MAX_LINKS: usize = 40;

/// The canonical path of the file at `path`, following every symbolic link. The file need not exist.
pub fn destination(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return fs::canonicalize(path);
        };
        let folder = fs::canonicalize(folder)?;
        let file = folder.join(name);
        match fs::read_link(&file) {
            Ok(target) if !is_descriptor(&file) => path = folder.join(target),
            _ => return Ok(file),
        }
    }
    Err(io::Error::other("its symbolic links go round in a circle"))
}

/// Whether a path names a file descriptor that the shell opened for this process, such as `/dev/fd/3`.
fn is_descriptor(file: &Path) -> bool {
    let is_system = file.starts_with("/proc") || file.starts_with("/dev");
    is_system && file.parent().is_some_and(|folder| folder.ends_with("fd"))
}

/// Opens a destination that cannot be replaced: a pipe, a device, or a file that is open already. `None` for an
/// ordinary file.
pub(super) fn open_stream(destination: &Path, existing: &Metadata) -> io::Result<Option<File>> {
    #[cfg(unix)]
    if let Some(output) = own_output(existing) {
        return Ok(Some(output));
    }
    if existing.is_file() && !is_descriptor(destination) {
        return Ok(None);
    }
    File::options().append(true).open(destination).map(Some)
}

/// Returns standard output or standard error, if `existing` is that file. Opening the file again would give a second
/// write position, and the two would overwrite each other.
#[cfg(unix)]
fn own_output(existing: &Metadata) -> Option<File> {
    use std::os::fd::AsFd;
    use std::os::unix::fs::MetadataExt;

    let identity = |metadata: &Metadata| (metadata.dev(), metadata.ino());
    let outputs = [
        io::stdout().as_fd().try_clone_to_owned(),
        io::stderr().as_fd().try_clone_to_owned(),
    ];
    let mut files = outputs.into_iter().flatten().map(File::from);
    files.find(|file| {
        file.metadata()
            .is_ok_and(|own| identity(&own) == identity(existing))
    })
}
