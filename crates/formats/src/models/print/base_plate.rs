//! The base plate under a print, with z up.
//!
//! The plate is a box whose top is open where cells stand, so that the plate and the cells form one shell.
//!
//! The box has twelve triangles whatever its area. The outlines of the openings add more.

use crate::models::model::Point;

/// A point of the plate's top, as `[y, x]`, so that points sort into lines along x.
type Corner = [i32; 2];

/// A base plate, with its lowest corner at the origin.
pub(crate) struct BasePlate {
    size: [i32; 3],
    /// The sorted vertices of the plate's top. Each line of vertices runs from one side of the plate to the other.
    corners: Vec<Corner>,
    /// The sorted low ends of the outline's edges that run along y.
    walls: Vec<Corner>,
}

impl BasePlate {
    /// Builds a plate. `outline` has the bottom edges of the cells' walls, which are one unit long and form closed
    /// loops.
    pub fn new(size: [i32; 3], outline: &[[Corner; 2]]) -> Self {
        let mut corners: Vec<_> = outline.iter().map(|&[from, _]| from).collect();
        corners.extend([[0, 0], [size[1], 0]]);
        corners.sort_unstable();
        let lines = corners.chunk_by(|a, b| a[0] == b[0]);
        let ends = lines.flat_map(|line| [0, size[0]].map(|x| [line[0][0], x]));
        corners.append(&mut ends.collect());
        corners.sort_unstable();
        corners.dedup();
        let along_y = outline.iter().filter(|[from, to]| from[1] == to[1]);
        let mut walls: Vec<_> = along_y.map(|&[from, to]| from.min(to)).collect();
        walls.sort_unstable();
        Self {
            size,
            corners,
            walls,
        }
    }

    /// Calls `emit` with each triangle's normal and corners.
    pub fn triangles(&self, emit: &mut dyn FnMut(Point, [Point; 3])) {
        let [width, depth, top] = self.size;
        // `stitch` fills the strip between two parallel rows of points. Seen from outside, both rows run to the right,
        // and `near` is the lower.
        let mut stitch = |normal, [near, far]: [&[Corner]; 2], [near_z, far_z]: [i32; 2]| {
            let at = |[y, x]: Corner, z: i32| [x as f32, y as f32, z as f32];
            for pair in near.windows(2) {
                emit(
                    normal,
                    [at(pair[0], near_z), at(pair[1], near_z), at(far[0], far_z)],
                );
            }
            let last = at(near[near.len() - 1], near_z);
            for pair in far.windows(2) {
                emit(normal, [last, at(pair[1], far_z), at(pair[0], far_z)]);
            }
        };

        let lines = self.corners.chunk_by(|a, b| a[0] == b[0]);
        let left: Vec<_> = lines.map(|line| line[0]).collect();
        for pair in left.windows(2) {
            let [near, far] = [pair[0][0], pair[1][0]];
            // Walls alternately start and end an opening, so every other gap between walls is solid plate.
            let mut sides = vec![0];
            sides.extend(
                within(&self.walls, near, [0, width])
                    .iter()
                    .map(|&[_, x]| x),
            );
            sides.push(width);
            for &gap in sides.as_chunks::<2>().0 {
                let rows = [near, far].map(|y| within(&self.corners, y, gap));
                stitch([0.0, 0.0, 1.0], rows, [top; 2]);
            }
        }

        let right: Vec<_> = left.iter().map(|&[y, _]| [y, width]).collect();
        let [front, back] = [0, depth].map(|y| [[y, 0], [y, width]]);
        stitch([-1.0, 0.0, 0.0], [&left, &[front[0], back[0]]], [top, 0]);
        stitch([1.0, 0.0, 0.0], [&[front[1], back[1]], &right], [0, top]);
        stitch([0.0, -1.0, 0.0], [&front, &front], [0, top]);
        stitch([0.0, 1.0, 0.0], [&back, &back], [top, 0]);
        stitch([0.0, 0.0, -1.0], [&back, &front], [0, 0]);
    }
}

/// Returns the part of the sorted `corners` that is on the line `y`, from x = `first` to x = `last`.
fn within(corners: &[Corner], y: i32, [first, last]: [i32; 2]) -> &[Corner] {
    let start = corners.partition_point(|&corner| corner < [y, first]);
    let end = corners.partition_point(|&corner| corner <= [y, last]);
    &corners[start..end]
}
