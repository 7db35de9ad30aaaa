//! The mesh for a print of cubes: plain or joined cells, with or without a base plate.
//!
//! Triangles are generated as they are written, and never stored.

use std::io;

use life::{Offset, Position, add};

use super::base_plate::BasePlate;
use super::joined_cells;
use super::{BASE_MARGIN, BASE_MILLIMETRES, manifold};
use crate::PrintOptions;
use crate::models::model::{Model, Point};
use crate::models::surface_cell::{Face, SurfaceCell};

/// A mesh for printing, with z up and its lowest corner at the origin. Its points are on the grid of cells, or on the
/// finer grid of joined cells.
pub(crate) struct CubeMesh<'a> {
    model: &'a Model<'a>,
    printing: PrintOptions,
    /// The translation that is applied to the cells after they are rotated so that z is up.
    shift: Point,
    size: Position,
    /// The height of the plate's top. Joined cells sink into the plate by the width of their seam.
    plate_top: i64,
}

impl<'a> CubeMesh<'a> {
    pub fn new(model: &'a Model<'a>) -> Self {
        let printing = model.export.model.printing;
        let seam = i64::from(printing.joins_edges);
        let scale = 1 + seam;
        let layers = (BASE_MILLIMETRES / printing.cell_millimetres).round() as i64;
        let [margin, thickness] =
            [BASE_MARGIN, layers.max(1)].map(|cells| i64::from(printing.has_base) * scale * cells);
        let far = model.z_up(model.bounds.sides().map(|cells| scale * cells + seam));
        let shift = add(far.map(|end| -end.min(0)), [margin, margin, thickness]);
        Self {
            model,
            printing,
            shift: shift.map(|length| length as f32),
            size: add(far.map(i64::abs), [2 * margin, 2 * margin, thickness]),
            plate_top: thickness + seam,
        }
    }

    pub fn in_millimetres(&self, point: Point) -> Point {
        point.map(|mut length| {
            if self.printing.joins_edges {
                length = joined_cells::length_in_cells(length);
            }
            length * self.printing.cell_millimetres
        })
    }

    pub fn size_in_millimetres(&self) -> Point {
        self.in_millimetres(self.size.map(|length| length as f32))
    }

    /// The centre of the cell at the lowest corner of the model's bounds, in millimetres.
    pub fn first_centre(&self) -> Point {
        let middle = if self.printing.joins_edges { 1.5 } else { 0.5 };
        self.in_millimetres(self.placed([middle; 3]))
    }

    fn placed(&self, point: Point) -> Point {
        let turned = self.model.z_up(point);
        std::array::from_fn(|axis| turned[axis] + self.shift[axis])
    }

    /// Calls `visit` with each surface cell and whether it stands on the plate. The plate counts as neighbours of such
    /// a cell.
    pub fn for_each_surface_cell(
        &self,
        visit: &mut dyn FnMut(SurfaceCell, bool) -> io::Result<()>,
    ) -> io::Result<()> {
        let is_below = |offset: &Offset| self.model.z_up(offset.steps())[2] < 0;
        let below = Offset::all().filter(is_below);
        let plate = below.fold(0, |bits, offset| bits | 1 << offset.index());
        let upward = self.model.upward_axis();
        self.model.for_each_surface_cell(|mut cell| {
            let stands = self.printing.has_base && cell.position[upward] == 0;
            if stands {
                cell.neighbours |= plate;
            }
            visit(cell, stands)
        })
    }

    pub fn triangle_count(&self, cell: SurfaceCell) -> u64 {
        let count = |face: Face| {
            if self.printing.joins_edges {
                2 * joined_cells::exposed_positions(cell, face).count() as u64
            } else {
                manifold::triangle_count(&cell, face)
            }
        };
        cell.exposed_faces().map(count).sum()
    }

    /// Calls `emit` with the normal and the corners of each of a cell's triangles.
    pub fn triangles(&self, cell: SurfaceCell, emit: &mut dyn FnMut(Point, [Point; 3])) {
        let placed = |point| self.placed(point);
        for face in cell.exposed_faces() {
            let normal = self.model.z_up(face.normal()).map(|step| step as f32);
            let mut emit = |triangle: [Point; 3]| emit(normal, triangle.map(placed));
            if !self.printing.joins_edges {
                manifold::triangles(&cell, face, emit);
                continue;
            }
            for position in joined_cells::exposed_positions(cell, face) {
                let corners = face.corners().map(|corner| add(position, corner));
                let [a, b, c, d] = corners.map(|corner| corner.map(|length| length as f32));
                emit([a, b, c]);
                emit([a, c, d]);
            }
        }
    }

    /// Returns the base plate, with an opening wherever the cells' walls meet it, or `None` if the print has no base.
    pub fn plate(&self) -> io::Result<Option<BasePlate>> {
        if !self.printing.has_base {
            return Ok(None);
        }
        let top = self.plate_top as f32;
        let mut outline = Vec::new();
        self.for_each_surface_cell(&mut |cell, stands| {
            if stands {
                self.triangles(cell, &mut |_, [a, b, c]| {
                    for edge in [[a, b], [b, c], [c, a]] {
                        if edge.iter().all(|&[.., z]| z == top) {
                            outline.push(edge.map(|[x, y, _]| [y as i32, x as i32]));
                        }
                    }
                });
            }
            Ok(())
        })?;
        let size = [self.size[0], self.size[1], self.plate_top];
        Ok(Some(BasePlate::new(size.map(|side| side as i32), &outline)))
    }
}
