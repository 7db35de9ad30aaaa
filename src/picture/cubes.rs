//! A 3D world as instances of one cube.

use bytemuck::{Pod, Zeroable};

use super::REACH;
use crate::life::{Cells, Position, subtract};

/// Past this many visible cells, marching rays through the world's bits is cheaper than cubes.
pub(super) const MAX_CUBES: usize = 400_000;

/// Where rays cannot be marched, the listing of cubes stops at about this many.
pub const MAX_CUBES_WITHOUT_RAYS: usize = 1_500_000;

/// One instance of the cube mesh.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub struct Cube {
    /// From the picture's origin, in the high 24 bits of each. The low 8 bits of x are the state.
    place_and_state: [i32; 3],
    neighbours: u32,
}

/// The visible cells. The listing stops soon after it has passed `max_cubes`.
pub(super) fn list(world: Cells, origin: Position, max_cubes: usize) -> Vec<Cube> {
    let mut cubes = Vec::new();
    world.visit_surface(|first_cell, cells| {
        let from_origin = subtract(first_cell, origin);
        if from_origin
            .iter()
            .all(|distance| distance.abs() <= 4 * REACH)
        {
            cubes.extend(cells.iter().map(|cell| {
                let [x, y, z] = std::array::from_fn(|axis| {
                    (from_origin[axis] as i32 + i32::from(cell.offset[axis])) << 8
                });
                Cube {
                    place_and_state: [x | i32::from(cell.state), y, z],
                    neighbours: cell.neighbours,
                }
            }));
        }
        cubes.len() <= max_cubes
    });
    cubes
}
