//! What the writers of models share: the cells, the up axis and the size limits.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};

use life::{Axis, BitPlanes, Bounds, Dimensions, VisibleCell, add, subtract};
use scene::Shape;

use super::surface_cell::SurfaceCell;
use crate::{Export, FormatError};

/// The widest mesh, in cells. A wider one's `f32` coordinates lose the precision that keeps it watertight.
pub(super) const MAX_SIDE: i64 = 20_000;

/// The furthest that a cell may be from the origin, in a format that has the world's own coordinates as `f32`.
const MAX_PLACE: i64 = 1_000_000;

/// A point of a mesh. The cell at the lowest corner of a model's bounds spans from 0 to 1 on each axis.
pub(super) type Point = [f32; 3];

/// The cells of a world with y up, as the window shows them. A 2D world lies flat.
pub(super) struct Model<'a> {
    pub export: &'a Export<'a>,
    pub cells: Cow<'a, BitPlanes>,
    pub bounds: Bounds,
    /// How many cells were left out for not being part of the largest piece.
    pub loose_cells: u64,
    /// Whether the world's z is up, as it is for a 2D world.
    is_z_up: bool,
}

/// Returns the bounding box, or refuses a model that is empty or wider than `max_side`.
fn check_width(bounds: Option<Bounds>, format: &str, max_side: i64) -> Result<Bounds, FormatError> {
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
    /// Builds a model that has cells, and is at most `max_side` wide. The width is checked first, since the cells may
    /// have to be expanded from a tree.
    pub fn new(export: &'a Export<'a>, format: &str, max_side: i64) -> Result<Self, FormatError> {
        // Loose cells that will be left out do not count toward the width.
        let is_one_piece = export.model.printing.is_one_piece;
        let max_at_first = if is_one_piece { i64::MAX } else { max_side };
        let bounds = check_width(export.model_bounds()?, format, max_at_first)?;
        let model = Self::within(export, bounds)?;
        check_width(Some(model.bounds), format, max_side)?;
        Ok(model)
    }

    /// Builds a model for a format that has the world's own coordinates. The model may be empty.
    pub fn in_place(export: &'a Export<'a>, format: &str) -> Result<Self, FormatError> {
        let bounds = export.model_bounds()?.unwrap_or(Bounds::of_cell([0; 3]));
        if !Bounds::near([0; 3], MAX_PLACE).contains_box(bounds) {
            return Err(FormatError::new(format!(
                "the pattern reaches more than {MAX_PLACE} cells from the origin, which is the limit for {format}"
            )));
        }
        Self::within(export, bounds)
    }

    fn within(export: &'a Export<'a>, bounds: Bounds) -> Result<Self, FormatError> {
        let cells = export.model_cells()?;
        let mut model = Self {
            export,
            bounds,
            is_z_up: cells.layout.topology.dimensions() == Dimensions::Two,
            cells,
            loose_cells: 0,
        };
        if export.model.printing.is_one_piece {
            model.remove_loose_cells()?;
        }
        if export.model.printing.is_solid {
            model.fill_voids()?;
        }
        Ok(model)
    }

    pub fn shape(&self) -> Shape {
        self.export.model.look.shape
    }

    /// Converts a point of a mesh to the world's coordinates, in which a cell's centre is at whole numbers.
    pub fn in_world(&self, point: Point) -> Point {
        std::array::from_fn(|axis| point[axis] + (self.bounds.min[axis] as f32 - 0.5))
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
    #[inline]
    pub fn y_up<T: std::ops::Neg<Output = T>>(&self, [x, y, z]: [T; 3]) -> [T; 3] {
        if self.is_z_up { [x, -z, y] } else { [x, y, z] }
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

    /// Checks that the writer may hold this many bytes in memory.
    pub fn check_memory(&self, what: &str, bytes: u64) -> Result<(), FormatError> {
        let limit = self.cells.limits.bytes();
        if bytes > limit {
            return Err(FormatError::new(format!(
                "{what} would take at least {} MB of memory, and the limit is {} MB",
                bytes.div_ceil(1_000_000),
                limit / 1_000_000
            )));
        }
        Ok(())
    }
}

/// Runs `write` with a buffer of its own, whose small writes are inlined where those of a `dyn Write` are not.
pub(super) fn buffered<E: From<io::Error>>(
    out: &mut dyn Write,
    write: impl FnOnce(&mut Buffer) -> Result<(), E>,
) -> Result<(), E> {
    let mut buffer = BufWriter::with_capacity(1 << 18, out);
    write(&mut buffer)?;
    Ok(buffer.into_inner().map(drop).map_err(io::Error::from)?)
}

pub(super) type Buffer<'a> = BufWriter<&'a mut dyn Write>;
