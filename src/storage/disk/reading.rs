//! Reads files on disk, within limits.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::formats::{SAVED_WORLD_MARK, max_bytes, too_large};

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read_sized(file, length)
}

/// Stops one byte past the limit, which the readers then refuse.
pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    read_sized(stream, 0)
}

/// `length` is 0 if it is not known.
fn read_sized(mut stream: impl Read, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let start = SAVED_WORLD_MARK.len() as u64;
    stream.by_ref().take(start).read_to_end(&mut bytes)?;
    let limit = max_bytes(&bytes);
    if length > limit {
        return Err(io::Error::other(too_large(limit)));
    }
    bytes.try_reserve_exact(length as usize)?;
    stream.take(limit + 1 - start).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}
