//! The options of a 3D model, and the native class that writes an animation.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, anyhow, ensure};
use formats::{Format, PrintOptions};
use pyo3::prelude::*;
use scene::Look;
use session::storage::disk::{self, FrameFiles};

use crate::errors::exception;
use crate::threads::interruptibly;
use crate::world::World;

#[derive(Clone, FromPyObject)]
#[pyo3(from_item_all)]
pub struct ModelArguments {
    shape: Option<String>,
    palette: Option<String>,
    colour_by: Option<String>,
    solid: bool,
    cell_size: f32,
    one_piece: bool,
    join: bool,
    base: bool,
}

impl ModelArguments {
    /// The look of a model: the world's own, with these arguments, and with no cell hidden.
    pub fn look(&self, mut look: Look) -> anyhow::Result<Look> {
        if let Some(text) = &self.shape {
            let refusal = |_| anyhow!("a shape is cubes, spheres or smooth, not {text:?}");
            look.shape = text.parse().map_err(refusal)?;
        }
        if let Some(text) = &self.colour_by {
            let choices = "state, position, distance, age or neighbours";
            let refusal = |_| anyhow!("colour_by is {choices}, not {text:?}");
            look.colouring = text.parse().map_err(refusal)?;
        }
        if let Some(text) = &self.palette {
            look.palette = text.parse()?;
        }
        Ok(look.showing_all())
    }

    pub fn printing(&self, format: Format) -> anyhow::Result<PrintOptions> {
        ensure!(
            PrintOptions::CELL_MILLIMETRES.contains(&self.cell_size),
            "a cell's size is from 0.01 to 1000 millimetres, not {}",
            self.cell_size
        );
        ensure!(
            format.is_print() || !(self.one_piece || self.join || self.base),
            "one_piece, join and base are for a .stl or .3mf model"
        );
        ensure!(
            format.is_model || !self.solid,
            "solid is for a model, such as a .stl or .3mf"
        );
        Ok(PrintOptions {
            cell_millimetres: self.cell_size,
            is_one_piece: self.one_piece,
            joins_edges: self.join,
            has_base: self.base,
            is_solid: self.solid,
        })
    }
}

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
