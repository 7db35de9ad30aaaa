//! Reads files on disk, within limits.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::formats::{MAX_BYTES, too_large};

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_BYTES {
        return Err(io::Error::other(too_large(MAX_BYTES)));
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
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}
