//! The file of `--stats`.

use std::io::Write;
use std::path::Path;

use anyhow::Context;

use crate::cli::output::cannot_write;
use crate::life::{Population, Universe};
use crate::storage::disk::AtomicFile;

pub struct Stats<'a> {
    path: &'a Path,
    file: AtomicFile,
}

impl<'a> Stats<'a> {
    pub fn create(path: &'a Path) -> anyhow::Result<Self> {
        let mut file = AtomicFile::create(path).with_context(|| cannot_write(path))?;
        writeln!(file, "generation,alive,fading").with_context(|| cannot_write(path))?;
        Ok(Self { path, file })
    }

    pub fn record(&mut self, universe: &Universe) -> anyhow::Result<()> {
        let Population { alive, fading } = universe.population();
        writeln!(self.file, "{},{alive},{fading}", universe.generation())
            .with_context(|| cannot_write(self.path))
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.file.finish().with_context(|| cannot_write(self.path))
    }
}
