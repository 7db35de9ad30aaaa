//! Where a path to be written really leads.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The one name of the file at `path`, past every symbolic link. The file need not exist.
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

/// A file that the shell has opened for us, such as `/dev/fd/3`.
fn is_descriptor(file: &Path) -> bool {
    let is_system = file.starts_with("/proc") || file.starts_with("/dev");
    is_system && file.parent().is_some_and(|folder| folder.ends_with("fd"))
}

/// Opens what must be written to and cannot be replaced: a pipe, a device, or a file that is open already.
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

/// Opening it anew would give a second place in the file, and the two would write over each other.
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
