//! The cells and faces on the surface of a model.

use crate::life::Position;

/// A cell with an exposed face, placed from the model's lowest corner.
#[derive(Clone, Copy)]
pub(super) struct Block {
    pub place: Position,
    pub state: u8,
    pub neighbours: u32,
}

/// One side of a cell: the axis that it faces along, and whether it faces up that axis.
#[derive(Clone, Copy)]
pub(super) struct Side {
    pub axis: usize,
    pub is_high: bool,
}

impl Block {
    pub fn has_neighbour(&self, [x, y, z]: Position) -> bool {
        self.neighbours >> (13 + x + 3 * y + 9 * z) & 1 == 1
    }

    pub fn exposed_sides(self) -> impl Iterator<Item = Side> {
        (0..6)
            .map(|index| Side {
                axis: index / 2,
                is_high: index % 2 == 1,
            })
            .filter(move |side| !self.has_neighbour(side.normal()))
    }
}

impl Side {
    pub fn normal(self) -> Position {
        std::array::from_fn(|axis| {
            if axis == self.axis {
                2 * i64::from(self.is_high) - 1
            } else {
                0
            }
        })
    }

    /// Each 0 or 1 on every axis, anticlockwise as seen from outside.
    pub fn corners(self) -> [Position; 4] {
        let order = if self.is_high {
            [[0, 0], [1, 0], [1, 1], [0, 1]]
        } else {
            [[0, 0], [0, 1], [1, 1], [1, 0]]
        };
        order.map(|[across, along]| {
            let mut corner = [across, along, i64::from(self.is_high)];
            corner.rotate_right((self.axis + 1) % 3);
            corner
        })
    }
}
