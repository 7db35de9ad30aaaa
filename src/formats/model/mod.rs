//! 3D models of a world: glTF, STL and MagicaVoxel.

pub(super) mod glb;
mod manifold;
mod pieces;
pub(super) mod stl;
pub(super) mod vox_read;
pub(super) mod vox_write;

use super::{Export, FormatError};
use crate::life::{ALIVE, Bounds, Dimensions, Position, Universe, VisibleCell, add, subtract};
use crate::scene::linear;

/// Further across than this, the coordinates in a mesh lose the precision that keeps it watertight.
const MAX_SIDE: i64 = 20_000;

/// A cell with an exposed face, placed from the model's lowest corner.
#[derive(Clone, Copy)]
struct Block {
    place: Position,
    state: u8,
    neighbours: u32,
}

/// One side of a cell: the axis that it faces along, and whether it faces up that axis.
#[derive(Clone, Copy)]
struct Side {
    axis: usize,
    is_high: bool,
}

impl Block {
    fn has_neighbour(&self, [x, y, z]: Position) -> bool {
        self.neighbours >> (13 + x + 3 * y + 9 * z) & 1 == 1
    }

    fn exposed_sides(self) -> impl Iterator<Item = Side> {
        (0..6)
            .map(|index| Side { axis: index / 2, is_high: index % 2 == 1 })
            .filter(move |side| !self.has_neighbour(side.normal()))
    }
}

impl Side {
    fn normal(self) -> Position {
        std::array::from_fn(
            |axis| if axis == self.axis { 2 * i64::from(self.is_high) - 1 } else { 0 },
        )
    }

    /// Each 0 or 1 on every axis, anticlockwise as seen from outside.
    fn corners(self) -> [Position; 4] {
        let order = if self.is_high {
            [[0, 0], [1, 0], [1, 1], [0, 1]]
        } else {
            [[0, 0], [0, 1], [1, 1], [1, 0]]
        };
        order.map(|[across, along]| {
            let mut corner = [across, along, i64::from(self.is_high)];
            corner.rotate_right((self.axis + 1) % 3);
            corner
        })
    }
}

/// The cells of a world with y up, as the window shows them. A 2D world lies flat.
struct Model<'a> {
    export: &'a Export<'a>,
    cells: &'a Universe,
    bounds: Bounds,
}

impl<'a> Model<'a> {
    fn new(
        export: &'a Export<'a>,
        cells: &'a Universe,
        format: &str,
        max_side: i64,
    ) -> Result<Self, FormatError> {
        let bounds = cells.bounds().ok_or_else(|| {
            FormatError::Whole("the world is empty, so there is no model to write".to_owned())
        })?;
        match bounds.sides().into_iter().max() {
            Some(side) if side > max_side => Err(FormatError::Whole(format!(
                "the pattern is {side} cells across, and the limit for {format} is {max_side}"
            ))),
            _ => Ok(Self { export, cells, bounds }),
        }
    }

    fn for_each_block(
        &self,
        mut visit: impl FnMut(Block) -> std::io::Result<()>,
    ) -> std::io::Result<()> {
        let mut result = Ok(());
        self.cells.visible_cells(|first, cells| {
            let first = subtract(first, self.bounds.min);
            let block = |cell: &VisibleCell| Block {
                place: add(first, cell.offset.map(i64::from)),
                state: cell.state,
                neighbours: cell.neighbours,
            };
            result = cells.iter().map(block).try_for_each(&mut visit);
            result.is_ok()
        });
        result
    }

    /// Turns a vector from the world's axes so that y is up.
    fn y_up<T: std::ops::Neg<Output = T>>(&self, [x, y, z]: [T; 3]) -> [T; 3] {
        if self.cells.rule().dimensions() == Dimensions::Two { [x, -z, y] } else { [x, y, z] }
    }

    fn z_up<T: std::ops::Neg<Output = T>>(&self, vector: [T; 3]) -> [T; 3] {
        let [x, y, z] = self.y_up(vector);
        [x, -z, y]
    }

    fn check_size(&self, format: &str, bytes: u64) -> Result<(), FormatError> {
        let limit = self.export.model.max_bytes.min(4_000_000_000);
        if bytes > limit {
            return Err(FormatError::Whole(format!(
                "as {format} it would take {} MB, and the limit is {} MB",
                bytes / 1_000_000,
                limit / 1_000_000
            )));
        }
        Ok(())
    }

    /// In light, as the window colours a state.
    fn colour(&self, state: u8) -> [f32; 3] {
        let [alive, young, old] = self
            .export
            .view
            .map(|view| view.look.palette)
            .unwrap_or_default()
            .colours()
            .map(linear);
        let mix = |from: [f32; 3], to: [f32; 3], share: f32| {
            std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
        };
        let age = (f32::from(state) - 2.0) / (f32::from(self.cells.rule().states()) - 3.0).max(1.0);
        match state {
            ALIVE => alive,
            _ if self.export.model.tower.is_some() => mix(
                alive.map(|channel| channel * 0.62),
                mix(young, old, age),
                (age / 0.55).min(1.0),
            ),
            _ => mix(young, old, age.sqrt()),
        }
    }
}
