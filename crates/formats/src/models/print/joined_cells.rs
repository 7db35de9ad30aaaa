//! The surface of thickened cells, which overlap their neighbours and so hold together at edges and corners.
//!
//! The surface lies on a finer grid. Along each axis, a thin seam that two neighbours share alternates with the core of
//! a cell. Cell `n` covers the fine positions `2n`, `2n + 1` and `2n + 2`.

use life::{Position, add};

use crate::models::surface_cell::{Face, SurfaceCell};

/// The distance that a joined cell reaches into each neighbour, in cells.
const OVERLAP: f32 = 0.15;

/// Lists which of the nine fine positions on one face of a cell are exposed.
///
/// A position on a seam belongs to the first of the cells that share it.
pub(crate) fn exposed_positions(cell: SurfaceCell, face: Face) -> impl Iterator<Item = Position> {
    let normal = face.normal();
    let [across, along] = [1, 2].map(|turns| (face.axis + turns) % 3);
    let stride = |axis: usize| [1, 3, 9][axis];
    let front = normal[face.axis] * stride(face.axis);
    let has = move |step: i64| cell.neighbours >> (13 + step) & 1 == 1;
    (0..9).filter_map(move |index| {
        let mut offset = normal;
        offset[across] = index % 3 - 1;
        offset[along] = index / 3 - 1;
        let [first, second] = [across, along].map(|axis| offset[axis] * stride(axis));
        let sharers = [first, second, first + second];
        let is_covered_or_taken = |&step: &i64| has(step + front) || (step < 0 && has(step));
        let core = cell.position.map(|position| 2 * position + 1);
        (!sharers.iter().any(is_covered_or_taken)).then(|| add(core, offset))
    })
}

/// Converts a length on the fine grid, measured from the low side of a seam, to a length in cells.
pub(crate) fn length_in_cells(length: f32) -> f32 {
    let whole = (length / 2.0).floor();
    let rest = length - 2.0 * whole;
    whole + rest.min(1.0) * 2.0 * OVERLAP + (rest - 1.0).max(0.0) * (1.0 - 2.0 * OVERLAP)
}
