//! Golly's ways to join the edges of a 2D world, other than a plain torus.

use std::fmt;

use borsh::{BorshDeserialize, BorshSerialize};

use crate::Axis;

#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Twist {
    /// A shifted torus: the two edges that run along `axis` are joined `by` cells apart.
    Shift { axis: Axis, by: i32 },
    /// A Klein bottle: the two edges that run along `axis` are joined reversed, and perhaps one cell apart.
    Klein { axis: Axis, is_shifted: bool },
    /// Both pairs of edges are joined reversed.
    CrossSurface,
    /// The top edge is joined to the left, and the bottom to the right.
    Sphere,
}

impl Twist {
    /// The nearest twist that a world with these sides can have, if any.
    pub(crate) fn fitted(self, sides: [u32; 3]) -> Option<Self> {
        match self {
            Self::Shift { axis, by } => {
                let by = (i64::from(by) % i64::from(sides[axis])) as i32;
                (by != 0).then_some(Self::Shift { axis, by })
            }
            Self::Klein { axis, is_shifted } => Some(Self::Klein {
                axis,
                is_shifted: is_shifted && sides[axis].is_multiple_of(2),
            }),
            Self::CrossSurface => Some(self),
            Self::Sphere => (sides[0] == sides[1]).then_some(self),
        }
    }

    /// Whether a step along `axis` that leaves the world lands where it would on a plain torus.
    pub(crate) fn is_plain_along(self, axis: Axis) -> bool {
        match self {
            Self::Shift { axis: plain, .. } | Self::Klein { axis: plain, .. } => axis == plain,
            Self::CrossSurface | Self::Sphere => false,
        }
    }

    /// Maps a cell just beyond an edge to the cell that it stands for. Both are counted from the top left corner.
    pub fn across(self, mut cell: [i64; 2], sides: [i64; 2]) -> [i64; 2] {
        let laps = [0, 1].map(|axis| cell[axis].div_euclid(sides[axis]));
        let clamped = [0, 1].map(|axis| cell[axis].clamp(0, sides[axis] - 1));
        let is_corner = laps[0] != 0 && laps[1] != 0;
        let reversed = |axis: usize| sides[axis] - 1 - cell[axis];
        match self {
            Self::Shift { axis, by } => {
                cell[axis as usize] += laps[1 - axis as usize] * i64::from(by);
            }
            Self::Klein { axis, is_shifted } if laps[1 - axis as usize] != 0 => {
                cell[axis as usize] = reversed(axis as usize) - i64::from(is_shifted);
            }
            Self::Klein { .. } => {}
            Self::CrossSurface | Self::Sphere if is_corner => return clamped,
            Self::CrossSurface if laps[0] != 0 => cell[1] = reversed(1),
            Self::CrossSurface => cell[0] = reversed(0),
            Self::Sphere => return [clamped[1], clamped[0]],
        }
        [0, 1].map(|axis| cell[axis].rem_euclid(sides[axis]))
    }
}

impl fmt::Display for Twist {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Shift { .. } => "shifted torus",
            Self::Klein { .. } => "Klein bottle",
            Self::CrossSurface => "cross-surface",
            Self::Sphere => "sphere",
        })
    }
}
