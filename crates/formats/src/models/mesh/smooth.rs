//! Meshes the smooth shape, by marching cubes over its field.
//!
//! The cubes' corners are the cells' centres, and the field never changes which side of the surface a centre is on. So
//! the cells' bits alone say where the vertices and triangles are, 48 at a time, and the field only slides each vertex
//! along its edge.

use life::{Bounds, Position, SmoothField, add, set_bits, subtract};
use rustc_hash::FxHashMap;

use super::Mesh;
use super::cases::CASES;
use crate::FormatError;
use crate::models::attributes::{Attributes, Block};
use crate::models::model::Model;

/// The least distance from a vertex to a cell's centre, which keeps triangles from being slivers.
const MIN_SHARE: f32 = 0.04;

/// The centres along a side of a block of cubes.
const CORNERS: usize = SmoothField::BLOCK_SIDE as usize + 1;

const STEPS: [Position; 3] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];

struct Mesher {
    mesh: Mesh,
    field: SmoothField,
    /// The lowest corner of the model's bounds.
    origin: Position,
    /// The vertex on each edge of the current block, at [`slot_of`].
    vertices: Vec<u32>,
    /// The vertices on the faces of blocks, which neighbouring blocks share, by their edge's lower end and axis.
    shared: FxHashMap<([i32; 3], u8), u32>,
}

fn slot_of([x, y, z]: [usize; 3], axis: usize) -> usize {
    ((z * CORNERS + y) * CORNERS + x) * 3 + axis
}

/// The y and z of the row at `start`, counted from a block's lowest corner.
fn row_within(block: Bounds, start: Position) -> [usize; 2] {
    let [_, y, z] = subtract(start, block.min);
    [y as usize, z as usize]
}

pub(super) fn mesh(model: &Model, attributes: Option<&Attributes>) -> Result<Mesh, FormatError> {
    let mut mesher = Mesher {
        mesh: Mesh::default(),
        field: SmoothField::default(),
        origin: model.bounds.min,
        vertices: vec![0; 3 * CORNERS.pow(3)],
        shared: FxHashMap::default(),
    };
    // A cube is named by its lowest corner, so a cell is a corner of the cubes up to one step below it.
    let with_cubes_below = |cells: Bounds| Bounds {
        min: subtract(cells.min, [1; 3]),
        ..cells
    };
    let cubes = model.cells.boxes().map(with_cubes_below);
    let first = with_cubes_below(model.bounds).min;
    let cases = slots_of_cases();
    let mut current_layer = 0;
    for block in Bounds::split(cubes, first, SmoothField::BLOCK_SIDE) {
        // Blocks come layer by layer, so no later block shares a vertex below this layer.
        let layer = (block.min[2] - first[2]) / SmoothField::BLOCK_SIDE;
        if std::mem::replace(&mut current_layer, layer) != layer {
            let floor = (layer * SmoothField::BLOCK_SIDE - 1) as i32;
            mesher.shared.retain(|([_, _, z], _), _| *z >= floor);
        }
        Mesh::check_room(model, mesher.mesh.positions.len() as u64)?;
        mesher.field.compute(&model.cells, block);
        let corners = Bounds {
            max: add(block.max, [1; 3]),
            ..block
        };
        mesher.add_vertices(corners, attributes.map(|it| it.block(corners)));
        mesher.add_triangles(block, &cases);
    }
    Ok(mesher.mesh)
}

/// The table of cases, with each edge as the distance of its slot from that of the cube's lowest corner.
fn slots_of_cases() -> Vec<Vec<[usize; 3]>> {
    let slot = |(corner, axis): (u8, u8)| {
        slot_of(
            [0, 1, 2].map(|bit| usize::from(corner >> bit & 1)),
            axis.into(),
        )
    };
    let slots = |case: &Vec<[_; 3]>| case.iter().map(|triangle| triangle.map(slot)).collect();
    CASES.iter().map(slots).collect()
}

impl Mesher {
    /// Adds a vertex on each edge between a filled centre and an empty one.
    fn add_vertices(&mut self, corners: Bounds, cells: Option<Block>) {
        let last = subtract(corners.max, corners.min).map(|cells| cells as usize);
        for start in corners.row_starts() {
            let [y, z] = row_within(corners, start);
            let row = self.field.filled_from(start);
            let values = self.field.values_from(start);
            let first = subtract(start, self.origin);
            for axis in (0..3).filter(|&axis| [0, y, z][axis] < last[axis]) {
                let beyond = add(start, STEPS[axis]);
                let edges = (1 << (last[0] + usize::from(axis != 0))) - 1;
                let far_values = self.field.values_from(beyond);
                for x in set_bits((row ^ self.field.filled_from(beyond)) & edges) {
                    let place = [x as usize, y, z];
                    let near = add(first, [x.into(), 0, 0]);
                    let is_on_face =
                        |other: usize| place[other] == 0 || place[other] == last[other];
                    let fresh = self.mesh.positions.len() as u32;
                    let vertex = if is_on_face((axis + 1) % 3) || is_on_face((axis + 2) % 3) {
                        let edge = (near.map(|cells| cells as i32), axis as u8);
                        *self.shared.entry(edge).or_insert(fresh)
                    } else {
                        fresh
                    };
                    self.vertices[slot_of(place, axis)] = vertex;
                    if vertex != fresh {
                        continue;
                    }
                    let [from, to] = [f32::from(values[place[0]]), f32::from(far_values[place[0]])];
                    let share = (SmoothField::LEVEL - from) / (to - from);
                    let share = share.clamp(MIN_SHARE, 1.0 - MIN_SHARE);
                    let along = |other: usize| if other == axis { share } else { 0.0 };
                    let position = std::array::from_fn(|it| near[it] as f32 + 0.5 + along(it));
                    self.mesh.positions.push(position);
                    if let Some(cells) = &cells {
                        let filled = if row >> x & 1 == 1 { start } else { beyond };
                        self.mesh
                            .cells
                            .push(cells.cell(add(filled, [x.into(), 0, 0])));
                    }
                }
            }
        }
    }

    fn add_triangles(&mut self, cubes: Bounds, cases: &[Vec<[usize; 3]>]) {
        let inside = (1 << cubes.sides()[0]) - 1;
        for start in cubes.row_starts() {
            let [y, z] = row_within(cubes, start);
            let row = |y, z| self.field.filled_from(add(start, [0, y, z]));
            let rows @ [a, b, c, d] = [row(0, 0), row(1, 0), row(0, 1), row(1, 1)];
            let [any, all] = [a | b | c | d, a & b & c & d];
            for x in set_bits((any | any >> 1) & !(all & all >> 1) & inside) {
                let case = rows
                    .iter()
                    .rev()
                    .fold(0, |case, row| case << 2 | row >> x & 3);
                let vertices = &self.vertices[slot_of([x as usize, y, z], 0)..];
                let triangles = cases[case as usize].iter();
                self.mesh
                    .triangles
                    .extend(triangles.map(|&[a, b, c]| [vertices[a], vertices[b], vertices[c]]));
            }
        }
    }
}
