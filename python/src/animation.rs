//! The native class that writes an animation.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::Context;
use formats::Format;
use pyo3::prelude::*;
use session::storage::disk::{self, FrameFiles};

use crate::errors::exception;
use crate::model::ModelArguments;
use crate::threads::interruptibly;
use crate::world::World;

/// An animation that is being written. Its files are `None` once it is finished.
#[pyclass(frozen, module = "lifecube._native")]
pub struct Animation {
    files: Arc<Mutex<Option<FrameFiles>>>,
    format: Format,
    model: ModelArguments,
}

#[pymethods]
impl Animation {
    #[staticmethod]
    fn start(
        py: Python<'_>,
        world: &World,
        path: PathBuf,
        frames: u32,
        model: ModelArguments,
    ) -> PyResult<Self> {
        let world = world.snapshot(py);
        let start = || {
            let format =
                Format::for_file(&disk::name_of(&path), world.universe().rule().dimensions());
            let format = format.with_context(|| format!("cannot write {path:?}"))?;
            let files = FrameFiles::new(&path, format, model.look(world.look)?.shape, frames)?;
            anyhow::Ok((format, files))
        };
        let (format, files) = start().map_err(exception)?;
        Ok(Self {
            files: Arc::new(Mutex::new(Some(files))),
            format,
            model,
        })
    }

    /// Adds the world as the next frame.
    fn add(&self, py: Python<'_>, world: &World) -> PyResult<()> {
        let (world, files) = (world.snapshot(py), self.files.clone());
        let (format, model) = (self.format, self.model.clone());
        interruptibly(py, move |stop| {
            world.with_export(format, &model, stop, |mut export| {
                export.model.is_frame = true;
                let mut files = files.lock().unwrap_or_else(PoisonError::into_inner);
                files
                    .as_mut()
                    .context("the animation is finished")?
                    .add(&export)
            })
        })
    }

    /// Completes the animation with the frames so far, and returns notices of what its format left out.
    fn finish(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        let finish = || {
            let files = self
                .files
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .take();
            files.map_or(Ok(Vec::new()), FrameFiles::finish)
        };
        py.detach(finish).map_err(exception)
    }
}
