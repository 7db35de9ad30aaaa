//! Which cells count as neighbours.

#![warn(missing_docs)]

use crate::{Dimensions, Offset};

/// Which of the surrounding cells count as neighbours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Neighbourhood {
    /// Every adjacent cell: 26 in 3D, 8 in 2D.
    Moore,
    /// The von Neumann neighbourhood: the cells that share a face, 6 in 3D and 4 in 2D.
    Faces,
    /// The 12 cells that share only an edge. 3D only.
    Edges,
    /// The 8 cells that share only a corner. 3D only.
    Corners,
    /// The cells that touch in a close packing, sheared onto the grid: 12 in 3D, 6 in 2D.
    Hexagonal,
}

#[doc(hidden)]
impl Neighbourhood {
    /// The offsets from a cell to its neighbours.
    pub fn offsets(self, dimensions: Dimensions) -> impl Iterator<Item = Offset> {
        let flat = dimensions == Dimensions::Two;
        Offset::all().filter(move |offset| {
            let [x, y, z] = offset.steps();
            let axes_moved = x.abs() + y.abs() + z.abs();
            let counted = match self {
                Self::Moore => true,
                Self::Faces => axes_moved == 1,
                Self::Edges => axes_moved == 2,
                Self::Corners => axes_moved == 3,
                Self::Hexagonal if flat => axes_moved == 1 || x == y,
                Self::Hexagonal => axes_moved == 1 || x + y + z == 0,
            };
            counted && axes_moved > 0 && !(flat && z != 0)
        })
    }

    pub fn size(self, dimensions: Dimensions) -> u8 {
        self.offsets(dimensions).count() as u8
    }

    pub(super) fn letter(self) -> &'static str {
        match self {
            Self::Moore => "M",
            Self::Faces => "N",
            Self::Edges => "E",
            Self::Corners => "C",
            Self::Hexagonal => "H",
        }
    }
}
