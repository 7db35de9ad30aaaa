//! Caps the holes of a mesh.

use life::DisjointSets;
use rustc_hash::FxHashMap;

use super::surface::Surface;
use crate::models::model::Point;

/// Returns triangles that close every hole: a fan from each edge of a rim to that rim's centre. The faces' directions
/// play no part.
pub(super) fn caps(surface: &Surface) -> Vec<[Point; 3]> {
    // Files repeat a vertex for each of its faces, or along the seams of a texture.
    let mut first_at = FxHashMap::default();
    let weld = |(index, point): (u32, &Point)| {
        *first_at
            .entry(point.map(|length| (length + 0.0).to_bits()))
            .or_insert(index)
    };
    let welded: Vec<u32> = (0..).zip(&surface.points).map(weld).collect();
    let sorted = |triangle: &[u32; 3]| {
        let mut corners = triangle.map(|corner| welded[corner as usize]);
        corners.sort_unstable();
        corners
    };
    let mut faces: Vec<_> = surface.triangles.iter().map(sorted).collect();
    faces.sort_unstable();
    // A two-sided mesh has each face twice.
    faces.dedup();
    let mut edges: Vec<_> = faces
        .into_iter()
        .flat_map(|[a, b, c]| [[a, b], [b, c], [a, c]])
        .collect();
    edges.sort_unstable();
    let rims = edges
        .chunk_by(|a, b| a == b)
        .filter(|uses| uses.len() % 2 == 1);
    let rims: Vec<_> = rims.map(|uses| uses[0].map(|end| end as usize)).collect();

    let mut holes = DisjointSets::new(surface.points.len());
    for &[from, to] in &rims {
        holes.join(from, to);
    }
    let mut sums = FxHashMap::<usize, ([f64; 3], f64)>::default();
    for &end in rims.as_flattened() {
        let (sum, count) = sums.entry(holes.root(end)).or_default();
        *sum = std::array::from_fn(|axis| sum[axis] + f64::from(surface.points[end][axis]));
        *count += 1.0;
    }
    let cap = |[from, to]: [usize; 2]| {
        let (sum, count) = sums[&holes.root(from)];
        [
            surface.points[from],
            surface.points[to],
            sum.map(|it| (it / count) as f32),
        ]
    };
    rims.into_iter().map(cap).collect()
}
