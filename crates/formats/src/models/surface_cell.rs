//! The cells and faces on the surface of a model.

use life::Position;

/// A cell with at least one exposed face. Its position is relative to the model's lowest corner.
#[derive(Clone, Copy)]
pub(super) struct SurfaceCell {
    pub position: Position,
    pub state: u8,
    /// A bit for each occupied cell of the surrounding 3x3x3 block. The offset `[x, y, z]` is bit `13 + x + 3y + 9z`.
    pub neighbours: u32,
}

/// A face of a cell: the axis of its normal, and whether the normal points in the positive direction.
#[derive(Clone, Copy)]
pub(super) struct Face {
    pub axis: usize,
    pub is_positive: bool,
}

impl SurfaceCell {
    pub fn has_neighbour(&self, [x, y, z]: Position) -> bool {
        self.neighbours >> (13 + x + 3 * y + 9 * z) & 1 == 1
    }

    pub fn exposed_faces(self) -> impl Iterator<Item = Face> {
        Face::all().filter(move |face| !self.has_neighbour(face.normal()))
    }
}

impl Face {
    pub fn all() -> impl Iterator<Item = Self> {
        (0..6).map(|index| Self {
            axis: index / 2,
            is_positive: index % 2 == 1,
        })
    }

    pub fn normal(self) -> Position {
        std::array::from_fn(|axis| {
            if axis == self.axis {
                2 * i64::from(self.is_positive) - 1
            } else {
                0
            }
        })
    }

    /// Returns the face's corners in a unit cube, anticlockwise as seen from outside.
    #[inline]
    pub fn corners(self) -> [Position; 4] {
        let side = i64::from(self.is_positive);
        // The second and fourth corners change places between the two sides.
        let [a, b] = [side, 1 - side];
        match self.axis {
            0 => [[side, 0, 0], [side, a, b], [side, 1, 1], [side, b, a]],
            1 => [[0, side, 0], [b, side, a], [1, side, 1], [a, side, b]],
            _ => [[0, 0, side], [a, b, side], [1, 1, side], [b, a, side]],
        }
    }
}
