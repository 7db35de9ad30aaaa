//! The options of a 3D model.

use anyhow::{anyhow, ensure};
use formats::{Format, PrintOptions};
use pyo3::prelude::*;
use scene::Look;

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
