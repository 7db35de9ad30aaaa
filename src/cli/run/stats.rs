//! Writes the populations of every generation, for `--stats`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Context;
use life::{ExactPopulation, Universe};
use session::storage::disk::AtomicFile;

use crate::cli::output::cannot_write;

/// The CSV file of populations. A write error is held until the end, so that the run still produces its other outputs.
pub struct Stats<'a> {
    path: &'a Path,
    file: io::Result<AtomicFile>,
    last_generation: Option<u64>,
}

impl<'a> Stats<'a> {
    pub fn create(path: &'a Path) -> anyhow::Result<Self> {
        let mut file = AtomicFile::create(path).with_context(|| cannot_write(path))?;
        let file = writeln!(file, "generation,alive,fading").map(|()| file);
        Ok(Self {
            path,
            file,
            last_generation: None,
        })
    }

    /// Writes the row of the universe's generation, unless that row has been written already.
    pub fn record(&mut self, universe: &Universe) {
        let generation = universe.generation();
        let is_new = self.last_generation.replace(generation) != Some(generation);
        if is_new && let Ok(file) = &mut self.file {
            let ExactPopulation { alive, fading } = universe.exact_population();
            if let Err(error) = writeln!(file, "{generation},{alive},{fading}") {
                self.file = Err(error);
            }
        }
    }

    pub fn finish(self) -> anyhow::Result<()> {
        self.file
            .and_then(AtomicFile::finish)
            .with_context(|| cannot_write(self.path))
    }
}
