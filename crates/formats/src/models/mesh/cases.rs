//! Derives the table of marching cubes: the triangles for each choice of filled corners.
//!
//! Corners are numbered `x + 2y + 4z`. Filled corners always connect, across a face or through the cube, so a diagonal
//! line of cells is one strand. Two cubes agree on the face between them, and no triangle has a side in a face but
//! those that both have, so the mesh is manifold.

use std::sync::LazyLock;

/// An edge of the cube, as its lower corner and its axis.
pub(super) type Edge = (u8, u8);

pub(super) static CASES: LazyLock<Vec<Vec<[Edge; 3]>>> =
    LazyLock::new(|| (0..=u8::MAX).map(triangles_of).collect());

fn edge_between(a: u8, b: u8) -> Edge {
    (a & b, (a ^ b).ilog2() as u8)
}

/// The corners of each face, anticlockwise as seen from outside.
fn faces() -> impl Iterator<Item = [u8; 4]> {
    (0..3).flat_map(|axis| {
        let [normal, u, v] = [0, 1, 2].map(|turn| 1 << ((axis + turn) % 3));
        [
            [0, v, u + v, u],
            [0, u, u + v, v].map(|corner| corner + normal),
        ]
    })
}

/// The closed loops in which the surface meets the cube's faces.
fn loops_of(filled: u8) -> Vec<Vec<Edge>> {
    let is_filled = |corner: u8| filled >> corner & 1 == 1;
    let mut segments = Vec::new();
    for face in faces() {
        let corner = |index: usize| face[index % 4];
        // A segment cuts off each run of empty corners.
        for last in (0..4).filter(|&at| is_filled(corner(at)) && !is_filled(corner(at + 1))) {
            let next = (last + 2..)
                .find(|&at| is_filled(corner(at)))
                .unwrap_or(last);
            let ends = [next - 1, last].map(|at| edge_between(corner(at), corner(at + 1)));
            segments.push(ends);
        }
    }
    let mut loops = Vec::new();
    while let Some([first, mut last]) = segments.pop() {
        let mut edges = vec![first];
        while let Some(index) = segments.iter().position(|&[from, _]| from == last) {
            edges.push(last);
            last = segments.swap_remove(index)[1];
        }
        loops.push(edges);
    }
    loops
}

/// The squared length of a diagonal between the middles of two edges, in half cells, or `None` if it lies in a face.
fn diagonal_cost(a: Edge, b: Edge) -> Option<u32> {
    let [a, b] = [a, b].map(|(corner, along)| {
        [0, 1, 2].map(|axis| u32::from(2 * (corner >> axis & 1) + u8::from(axis == along)))
    });
    let is_in_face = (0..3).any(|axis| a[axis] == b[axis] && a[axis] != 1);
    (!is_in_face).then(|| (0..3).map(|axis| a[axis].abs_diff(b[axis]).pow(2)).sum())
}

/// Triangulates a polygon with the shortest diagonals, and returns their cost and the triangles.
fn triangulated(polygon: &[Edge]) -> Option<(u32, Vec<[Edge; 3]>)> {
    let &[first, _, .., last] = polygon else {
        return Some((0, Vec::new()));
    };
    let part = |edges: &[Edge]| match edges {
        &[from, _, .., to] => {
            let closing = diagonal_cost(from, to)?;
            triangulated(edges).map(|(cost, triangles)| (cost + closing, triangles))
        }
        _ => Some((0, Vec::new())),
    };
    let with_apex = |apex: usize| {
        let (before, after) = (part(&polygon[..=apex])?, part(&polygon[apex..])?);
        let own = vec![[first, polygon[apex], last]];
        Some((before.0 + after.0, [own, before.1, after.1].concat()))
    };
    (1..polygon.len() - 1).filter_map(with_apex).min()
}

/// The tube between two loops of three edges, around opposite corners. Each side of a loop is joined to the edge of
/// the other loop that runs along the third axis.
fn tube(loops: &[Vec<Edge>]) -> Vec<[Edge; 3]> {
    let mut triangles = Vec::new();
    for (own, other) in [(&loops[0], &loops[1]), (&loops[1], &loops[0])] {
        for (from, to) in (0..3).map(|index| (own[index], own[(index + 1) % 3])) {
            let apex = other.iter().find(|edge| edge.1 != from.1 && edge.1 != to.1);
            triangles.extend(apex.map(|&apex| [from, to, apex]));
        }
    }
    triangles
}

fn triangles_of(filled: u8) -> Vec<[Edge; 3]> {
    let loops = loops_of(filled);
    if filled.count_ones() == 2 && filled.reverse_bits() == filled {
        return tube(&loops);
    }
    let fill = |edges: &Vec<Edge>| {
        triangulated(edges)
            .expect("every loop has a triangulation")
            .1
    };
    loops.iter().flat_map(fill).collect()
}
