//! Writers that end a file early: when it is stopped, or when it would fill the memory.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering};

pub fn check_stop(stop: &AtomicBool) -> io::Result<()> {
    if stop.load(Ordering::Relaxed) {
        return Err(io::Error::other("it was stopped"));
    }
    Ok(())
}

pub struct Stoppable<'a> {
    pub out: &'a mut dyn Write,
    pub stop: &'a AtomicBool,
}

impl Write for Stoppable<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        check_stop(self.stop)?;
        self.out.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

/// A file can take a hundred times the memory of its world.
pub struct LimitedBuffer {
    pub bytes: Vec<u8>,
    max_bytes: u64,
}

impl LimitedBuffer {
    pub fn new(max_bytes: u64) -> Self {
        Self {
            bytes: Vec::new(),
            max_bytes,
        }
    }
}

impl Write for LimitedBuffer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if (self.bytes.len() + bytes.len()) as u64 > self.max_bytes {
            let cause = format!("it takes more than {} MB", self.max_bytes / 1_000_000);
            return Err(io::Error::new(io::ErrorKind::OutOfMemory, cause));
        }
        self.bytes.try_reserve(bytes.len())?;
        self.bytes.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
