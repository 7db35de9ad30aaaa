//! The indexed meshes of the smooth shape and of spheres.

mod cases;
mod smooth;
mod spheres;

use scene::Shape;

use super::attributes::{Attributes, CellData, Detail};
use super::model::{Model, Point};
use crate::FormatError;

/// A closed mesh, whose triangles are anticlockwise as seen from outside.
#[derive(Default)]
pub(super) struct Mesh {
    pub positions: Vec<Point>,
    /// The cell that each vertex belongs to, if any detail was asked for.
    pub cells: Vec<CellData>,
    pub triangles: Vec<[u32; 3]>,
}

impl Mesh {
    /// Builds the mesh of a model, or returns `None` for cubes, whose faces are written without being stored.
    pub fn of(model: &Model, detail: Option<Detail>) -> Result<Option<Self>, FormatError> {
        let attributes = || detail.map(|it| Attributes::of(model, it)).transpose();
        Ok(match model.shape() {
            Shape::Cubes => None,
            Shape::Spheres => Some(spheres::mesh(model, attributes()?.as_ref())?),
            Shape::Smooth => Some(smooth::mesh(model, attributes()?.as_ref())?),
        })
    }

    /// Builds the smooth shape with every attribute, or returns `None` for a shape whose cells may be points.
    pub fn if_smooth(model: &Model) -> Result<Option<Self>, FormatError> {
        match model.shape() {
            Shape::Smooth => Self::of(model, Some(Detail::Everything)),
            Shape::Cubes | Shape::Spheres => Ok(None),
        }
    }

    /// Checks that a mesh of this many vertices fits in memory. A closed mesh has about two triangles for each.
    fn check_room(model: &Model, vertices: u64) -> Result<(), FormatError> {
        let bytes = size_of::<Point>() + size_of::<CellData>() + 2 * size_of::<[u32; 3]>();
        model.check_memory("its mesh", vertices.saturating_mul(bytes as u64))?;
        // A vertex's index is a `u32`.
        model.check_size("a mesh", vertices.saturating_mul(size_of::<Point>() as u64))
    }

    #[inline]
    pub fn corners(&self, triangle: [u32; 3]) -> [Point; 3] {
        std::array::from_fn(|corner| self.positions[triangle[corner] as usize])
    }

    /// The lowest and the highest corner of the mesh's bounding box.
    pub fn extent(&self) -> [Point; 2] {
        extent_of(self.positions.iter().copied())
    }

    /// A unit normal for each vertex: the mean of its triangles' normals, weighted by their areas.
    pub fn normals(&self) -> Vec<Point> {
        let mut normals = vec![[0.0; 3]; self.positions.len()];
        for &triangle in &self.triangles {
            let normal = area_vector(self.corners(triangle));
            for vertex in triangle {
                let sum: &mut Point = &mut normals[vertex as usize];
                *sum = std::array::from_fn(|axis| sum[axis] + normal[axis]);
            }
        }
        for normal in &mut normals {
            *normal = normalised(*normal);
        }
        normals
    }
}

/// The lowest and the highest corner of the box around some points.
pub(super) fn extent_of(points: impl Iterator<Item = Point>) -> [Point; 2] {
    let [mut low, mut high] = [[f32::MAX; 3], [f32::MIN; 3]];
    for point in points {
        // Comparisons are quicker than `min` and `max`, which look for NaN.
        for axis in 0..3 {
            if point[axis] < low[axis] {
                low[axis] = point[axis];
            }
            if point[axis] > high[axis] {
                high[axis] = point[axis];
            }
        }
    }
    [low, high]
}

/// A triangle's normal, at a length of twice its area.
#[inline]
pub(super) fn area_vector([a, b, c]: [Point; 3]) -> Point {
    let part = |i: usize, j: usize| (b[i] - a[i]) * (c[j] - a[j]) - (b[j] - a[j]) * (c[i] - a[i]);
    [part(1, 2), part(2, 0), part(0, 1)]
}

/// Scales a vector to a length of 1. A vector of no length points up.
#[inline]
pub(super) fn normalised(vector: Point) -> Point {
    match vector.iter().map(|part| part * part).sum::<f32>().sqrt() {
        ..f32::MIN_POSITIVE => [0.0, 1.0, 0.0],
        length => std::array::from_fn(|axis| vector[axis] / length),
    }
}
