//! The parts that the glTF, STL and MagicaVoxel writers share: the up axis, the size limits and the colours.

use std::borrow::Cow;

use life::{ALIVE, Axis, BitPlanes, Bounds, Dimensions, VisibleCell, add, subtract};
use scene::{fade_fraction, linear, mixed, state_colour};

use super::surface_cell::SurfaceCell;
use crate::{Export, FormatError, ModelCells};

/// The widest mesh, in cells. A wider one's `f32` coordinates lose the precision that keeps it watertight.
pub(super) const MAX_SIDE: i64 = 20_000;

/// The cells of a world with y up, as the window shows them. A 2D world lies flat.
pub(super) struct Model<'a> {
    pub export: &'a Export<'a>,
    pub cells: Cow<'a, BitPlanes>,
    pub bounds: Bounds,
}

/// Returns the bounding box, or refuses a model that is empty or wider than `max_side`.
pub(super) fn check_width(
    bounds: Option<Bounds>,
    format: &str,
    max_side: i64,
) -> Result<Bounds, FormatError> {
    let bounds = bounds
        .ok_or_else(|| FormatError::new("the world is empty, so there is no model to write"))?;
    match bounds.longest_side() {
        side if side > max_side => Err(FormatError::new(format!(
            "the pattern is {side} cells across, and the limit for {format} is {max_side}"
        ))),
        _ => Ok(bounds),
    }
}

impl<'a> Model<'a> {
    /// Builds a model. The width is checked first, since the cells may have to be expanded from a tree.
    pub fn new(export: &'a Export<'a>, format: &str, max_side: i64) -> Result<Self, FormatError> {
        Ok(Self {
            export,
            bounds: check_width(export.model_bounds()?, format, max_side)?,
            cells: export.model_cells()?,
        })
    }

    pub fn for_each_surface_cell(
        &self,
        mut visit: impl FnMut(SurfaceCell) -> std::io::Result<()>,
    ) -> std::io::Result<()> {
        let mut result = Ok(());
        self.cells.visit_surface(|first, cells| {
            let first = subtract(first, self.bounds.min);
            let surface_cell = |cell: &VisibleCell| SurfaceCell {
                position: add(first, cell.offset.map(i64::from)),
                state: cell.state,
                neighbours: cell.neighbours,
            };
            result = cells.iter().map(surface_cell).try_for_each(&mut visit);
            result.is_ok()
        });
        result
    }

    /// Returns the axis of the world that is vertical in the model.
    pub fn upward_axis(&self) -> Axis {
        match self.cells.layout.topology.dimensions() {
            Dimensions::Two => Axis::Z,
            Dimensions::Three => Axis::Y,
        }
    }

    /// Rotates a vector from the world's axes so that y is up.
    pub fn y_up<T: std::ops::Neg<Output = T>>(&self, [x, y, z]: [T; 3]) -> [T; 3] {
        if self.cells.layout.topology.dimensions() == Dimensions::Two {
            [x, -z, y]
        } else {
            [x, y, z]
        }
    }

    pub fn z_up<T: std::ops::Neg<Output = T>>(&self, vector: [T; 3]) -> [T; 3] {
        let [x, y, z] = self.y_up(vector);
        [x, -z, y]
    }

    pub fn check_size(&self, format: &str, bytes: u64) -> Result<(), FormatError> {
        let limit = self.export.model.max_bytes.min(4_000_000_000);
        if bytes > limit {
            return Err(FormatError::new(format!(
                "as {format} it would take {} MB, and the limit is {} MB",
                bytes / 1_000_000,
                limit / 1_000_000
            )));
        }
        Ok(())
    }

    /// Returns the colour that the window gives to a state, in linear RGB.
    pub fn colour(&self, state: u8) -> [f32; 3] {
        let look = self.export.view.map(|view| view.look).unwrap_or_default();
        let is_tower = matches!(self.export.model.cells, ModelCells::Tower(_));
        if !is_tower && let Some(own) = state_colour(self.export.universe.rule(), state, &look) {
            return linear(own);
        }
        let light = look.palette.linear_colour(state, self.cells.layout.states);
        if !is_tower || state == ALIVE {
            return light;
        }
        let [alive, young, old] = look.palette.colours().map(linear);
        let age = fade_fraction(state, self.cells.layout.states);
        mixed(
            alive.map(|channel| channel * 0.62),
            mixed(young, old, age),
            (age / 0.55).min(1.0),
        )
    }
}
