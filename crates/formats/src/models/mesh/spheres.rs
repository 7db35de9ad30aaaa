//! Meshes a ball for each cell.

use std::convert::Infallible;

use life::{Position, subtract};

use super::{Mesh, normalised};
use crate::FormatError;
use crate::models::attributes::Attributes;
use crate::models::model::Model;

/// The radius of a ball, in cells. A gap keeps neighbours from sharing a vertex, and joined balls overlap.
const RADIUS: f32 = 0.495;
const JOINED_RADIUS: f32 = 0.6;

/// The parts that each side of an octahedron is cut into, which gives a ball of 128 triangles.
const DIVISIONS: i32 = 4;

/// A ball of radius 1.
fn unit_ball() -> Mesh {
    let mut ball = Mesh::default();
    let mut known: Vec<[i32; 3]> = Vec::new();
    let mut vertex = |point: [i32; 3]| {
        let index = known.iter().position(|&it| it == point).unwrap_or_else(|| {
            known.push(point);
            known.len() - 1
        });
        index as u32
    };
    for octant in 0..8_u32 {
        let signs = [0, 1, 2].map(|axis| 1 - 2 * (octant >> axis & 1) as i32);
        let mut add_triangle = |corners: [[i32; 2]; 3]| {
            let at =
                |[x, y]: [i32; 2]| [signs[0] * x, signs[1] * y, signs[2] * (DIVISIONS - x - y)];
            let [a, b, c] = corners.map(at).map(&mut vertex);
            let is_mirrored = octant.count_ones() % 2 == 1;
            ball.triangles
                .push(if is_mirrored { [a, c, b] } else { [a, b, c] });
        };
        for (x, y) in (0..DIVISIONS).flat_map(|x| (0..DIVISIONS - x).map(move |y| (x, y))) {
            add_triangle([[x, y], [x + 1, y], [x, y + 1]]);
            if x + y + 1 < DIVISIONS {
                add_triangle([[x + 1, y], [x + 1, y + 1], [x, y + 1]]);
            }
        }
    }
    // The sine spaces the vertices at even angles.
    let even = |steps: i32| (std::f32::consts::FRAC_PI_2 * steps as f32 / DIVISIONS as f32).sin();
    ball.positions = known
        .iter()
        .map(|point| normalised(point.map(even)))
        .collect();
    ball
}

pub(super) fn mesh(model: &Model, attributes: Option<&Attributes>) -> Result<Mesh, FormatError> {
    let ball = unit_ball();
    let cells = model.cells.population().total();
    Mesh::check_room(model, cells.saturating_mul(ball.positions.len() as u64))?;
    let radius = if model.do_balls_overlap() {
        JOINED_RADIUS
    } else {
        RADIUS
    };
    let mut mesh = Mesh::default();
    let mut add_ball = |position: Position, cell| {
        let first = mesh.positions.len() as u32;
        let centre = subtract(position, model.bounds.min).map(|cells| cells as f32 + 0.5);
        let placed =
            |point: &[f32; 3]| std::array::from_fn(|axis| centre[axis] + radius * point[axis]);
        mesh.positions.extend(ball.positions.iter().map(placed));
        let triangles = ball.triangles.iter();
        mesh.triangles
            .extend(triangles.map(|it| it.map(|vertex| first + vertex)));
        if let Some(cell) = cell {
            mesh.cells.resize(mesh.positions.len(), cell);
        }
        Ok::<_, Infallible>(())
    };
    let Ok(()) = match attributes {
        Some(attributes) => attributes.for_each_cell(|place, cell| add_ball(place, Some(cell))),
        None => model
            .cells
            .visit_in_order(|cell| add_ball(cell.position, None)),
    };
    Ok(mesh)
}
