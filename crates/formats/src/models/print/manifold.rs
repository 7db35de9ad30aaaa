//! Pulls apart cells that touch only along an edge or at a corner, so that a mesh stays manifold
//! when its vertices are welded.
//!
//! Where several sheets of surface pass through one corner, each sheet gets its own vertex, slightly displaced.
//! Where two cells share only an edge, each gets a vertex of its own in the middle of it.

use std::sync::LazyLock;

use life::{Position, add};

use crate::models::model::Point;
use crate::models::surface_cell::{Face, SurfaceCell};

/// The distance that a split vertex is displaced, in cells.
const GAP: f32 = 0.01;

/// A face that meets a corner, as a filled cell and an axis. The eight cells around a corner are numbered `x + 2y +
/// 4z`.
type CornerFace = (usize, usize);

/// The direction in which a corner's vertex is displaced, indexed by the filled cells around it and then by the face.
static NUDGES: LazyLock<Vec<[[Point; 3]; 8]>> =
    LazyLock::new(|| (0..=u8::MAX).map(nudges).collect());

fn nudges(filled: u8) -> [[Point; 3]; 8] {
    let is_filled = |cell: usize| filled >> cell & 1 == 1;
    let faces: Vec<CornerFace> = (0..24)
        .map(|index| (index / 3, index % 3))
        .filter(|&(cell, axis)| is_filled(cell) && !is_filled(cell ^ 1 << axis))
        .collect();
    // Across an edge the surface turns inward around its own cell, goes straight on, or turns outward.
    let across = |(cell, axis): CornerFace, turn: usize| match (
        cell ^ 1 << turn,
        cell ^ 1 << turn ^ 1 << axis,
    ) {
        (beside, _) if !is_filled(beside) => (cell, turn),
        (beside, diagonal) if !is_filled(diagonal) => (beside, axis),
        (_, diagonal) => (diagonal, turn),
    };
    let mut table = [[[0.0; 3]; 3]; 8];
    for &face in &faces {
        let sheet = reachable(face, |face| {
            [1, 2].map(|step| across(face, (face.1 + step) % 3)).into()
        });
        if sheet.len() < faces.len() {
            let is_open = |cell: usize, axis: usize| {
                !sheet.contains(&(cell, axis)) && !sheet.contains(&(cell ^ 1 << axis, axis))
            };
            let inside = reachable(face.0, |cell| {
                (0..3)
                    .filter(|&axis| is_open(cell, axis))
                    .map(|axis| cell ^ 1 << axis)
                    .collect()
            });
            // The vertex moves into whichever side of the sheet is smaller, which no other sheet borders.
            let toward = if inside.len() <= 4 { 1.0 } else { -1.0 };
            let pull = |axis: usize| {
                inside
                    .iter()
                    .map(|cell| {
                        if cell >> axis & 1 == 1 {
                            toward
                        } else {
                            -toward
                        }
                    })
                    .sum::<f32>()
            };
            table[face.0][face.1] = std::array::from_fn(|axis| pull(axis).clamp(-1.0, 1.0));
        }
    }
    table
}

/// Returns every item that can be reached from `start` by following `next`.
fn reachable<T: Copy + PartialEq>(start: T, next: impl Fn(T) -> Vec<T>) -> Vec<T> {
    let mut reached = vec![start];
    let mut visited = 0;
    while let Some(&item) = reached.get(visited) {
        for other in next(item) {
            if !reached.contains(&other) {
                reached.push(other);
            }
        }
        visited += 1;
    }
    reached
}

/// Whether the cell touches a diagonal neighbour only along the edge between two corners of a face.
fn is_pinched(cell: &SurfaceCell, face: Face, from: Position, to: Position) -> bool {
    let beside = std::array::from_fn(|axis| {
        if axis == face.axis {
            0
        } else {
            from[axis] + to[axis] - 1
        }
    });
    !cell.has_neighbour(beside) && cell.has_neighbour(add(beside, face.normal()))
}

pub(crate) fn triangle_count(cell: &SurfaceCell, face: Face) -> u64 {
    let corners = face.corners();
    match (0..4)
        .filter(|&edge| is_pinched(cell, face, corners[edge], corners[(edge + 1) % 4]))
        .count()
    {
        0 => 2,
        pinched => 4 + pinched as u64,
    }
}

pub(crate) fn triangles(cell: &SurfaceCell, face: Face, mut emit: impl FnMut([Point; 3])) {
    let at = |within: Point, nudge: Point| {
        std::array::from_fn(|axis| cell.position[axis] as f32 + within[axis] + GAP * nudge[axis])
    };
    let corners = face.corners();
    let mut outline = [[0.0; 3]; 8];
    let mut length = 0;
    let halfway = |from: Position, to: Position| {
        std::array::from_fn(|axis| (from[axis] + to[axis]) as f32 / 2.0)
    };
    for edge in 0..4 {
        let from @ [x, y, z] = corners[edge];
        let to = corners[(edge + 1) % 4];
        // The eight cells around the corner are two cells from each of four rows of the 3x3x3 neighbourhood.
        let around = cell.neighbours >> (x + 3 * y + 9 * z);
        let filled = around & 3 | around >> 1 & 12 | around >> 5 & 48 | around >> 6 & 192;
        outline[length] = at(
            halfway(from, from),
            NUDGES[filled as usize][(7 - x - 2 * y - 4 * z) as usize][face.axis],
        );
        length += 1;
        if is_pinched(cell, face, from, to) {
            let middle: Point = halfway(from, to);
            outline[length] = at(middle, middle.map(|within| 1.0 - 2.0 * within));
            length += 1;
        }
    }
    if length == 4 {
        emit([outline[0], outline[1], outline[2]]);
        emit([outline[0], outline[2], outline[3]]);
    } else {
        let centre = at(halfway(corners[0], corners[2]), [0.0; 3]);
        for point in 0..length {
            emit([centre, outline[point], outline[(point + 1) % length]]);
        }
    }
}
