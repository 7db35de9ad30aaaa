//! The triangles that a mesh's file holds, within the limits on a mesh.

use super::Grid;
use crate::FormatError;
use crate::models::model::Point;

pub(super) const MAX_TRIANGLES: usize = if cfg!(feature = "fuzzing") {
    10_000
} else {
    10_000_000
};

#[derive(Default)]
pub(super) struct Surface {
    pub points: Vec<Point>,
    /// The indices of each triangle's points. [`Self::check`] checks them.
    pub triangles: Vec<[u32; 3]>,
    /// The cells that the mesh was made from, if Lifecube made it.
    pub grid: Option<Grid>,
}

pub(super) fn too_many_triangles() -> FormatError {
    FormatError::new(format!(
        "the mesh is past the limit of {MAX_TRIANGLES} triangles: simplify it first"
    ))
}

impl Surface {
    pub fn add_point(&mut self, point: Point) -> Result<(), FormatError> {
        if self.points.len() >= 3 * MAX_TRIANGLES {
            return Err(too_many_triangles());
        }
        self.points.push(point);
        Ok(())
    }

    /// Adds a polygon, as a fan of triangles. A point or a line adds nothing.
    pub fn add_polygon(&mut self, corners: &[u32]) -> Result<(), FormatError> {
        if self.triangles.len() + corners.len() > MAX_TRIANGLES + 2 {
            return Err(too_many_triangles());
        }
        let sides = corners.windows(2).skip(1);
        self.triangles
            .extend(sides.map(|side| [corners[0], side[0], side[1]]));
        Ok(())
    }

    /// Joins the last three points into a triangle.
    pub fn close_triangle(&mut self) -> Result<(), FormatError> {
        let count = self.points.len() as u32;
        self.add_polygon(&[3, 2, 1].map(|back| count.wrapping_sub(back)))
    }

    /// Turns a mesh that has z up so that y is up, as it is in a world.
    pub fn with_y_up(mut self) -> Self {
        let centre = self.grid.as_mut().map(|grid| &mut grid.centre);
        for point in self.points.iter_mut().chain(centre) {
            let [x, y, z] = *point;
            *point = [x, z, -y];
        }
        self
    }

    /// Checks that there are triangles, and that their points exist and are numbers.
    pub fn check(&self) -> Result<(), FormatError> {
        if self.triangles.is_empty() {
            return Err(FormatError::new("the mesh has no faces"));
        }
        for &index in self.triangles.as_flattened() {
            let point = self.points.get(index as usize).ok_or_else(|| {
                FormatError::new(format!(
                    "a face of the mesh uses a vertex that is not among its {}",
                    self.points.len()
                ))
            })?;
            if !point.iter().all(|length| length.is_finite()) {
                return Err(FormatError::new(format!(
                    "a vertex of the mesh is at {point:?}"
                )));
            }
        }
        Ok(())
    }
}

/// Parses the next three words as a point.
pub(super) fn parse_point<'a>(words: &mut impl Iterator<Item = &'a str>) -> Option<Point> {
    let mut next = || words.next()?.parse().ok();
    Some([next()?, next()?, next()?])
}
