//! Reads files and streams, up to the size limit of their format.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use formats::{SAVED_WORLD_MARK, max_bytes, too_large};

pub fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let length = file.metadata()?.len();
    read_sized(file, length)
}

/// Reads a stream, stopping one byte past the size limit so that the format's reader refuses it.
pub fn read_stream(stream: impl Read) -> io::Result<Vec<u8>> {
    read_sized(stream, 0)
}

/// Reads a stream of `length` bytes, where 0 means that the length is not known.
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
