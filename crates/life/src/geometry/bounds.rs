//! Boxes of cells.

#![warn(missing_docs)]

use std::collections::BTreeMap;

use super::{MAX_COORDINATE, Position, add, subtract};
use crate::wire::serialize_as;

/// A box of cells, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    /// The lowest corner.
    pub min: Position,
    /// The highest corner.
    pub max: Position,
}

impl Bounds {
    /// The side length that is used for an infinite axis.
    pub(crate) const INFINITE_SIDE: i64 = 4 * MAX_COORDINATE + 1;

    /// The number of cells along each axis.
    #[inline]
    pub fn sides(self) -> [i64; 3] {
        std::array::from_fn(|axis| self.max[axis] - self.min[axis] + 1)
    }

    /// Whether the cell at `position` is inside.
    #[inline]
    pub fn contains(self, position: Position) -> bool {
        (0..3).all(|axis| (self.min[axis]..=self.max[axis]).contains(&position[axis]))
    }
}

#[doc(hidden)]
impl Bounds {
    /// The box that holds every world.
    pub fn everywhere() -> Self {
        Self::centred([Self::INFINITE_SIDE; 3])
    }

    /// Whether the whole box is within [`MAX_COORDINATE`] of the origin, as a
    /// [`Pattern`](crate::life::Pattern) must be.
    #[inline]
    pub fn is_within_coordinate_limit(self) -> bool {
        Self::centred([2 * MAX_COORDINATE + 1; 3]).contains_box(self)
    }

    #[inline]
    pub fn of_cell(position: Position) -> Self {
        Self {
            min: position,
            max: position,
        }
    }

    /// The box with this lowest corner and these sides.
    #[inline]
    pub fn of_sides(min: Position, sides: [i64; 3]) -> Self {
        Self {
            min,
            max: add(min, sides.map(|side| side - 1)),
        }
    }

    /// The number of cells in a box that is small enough for an array.
    #[inline]
    pub fn volume(self) -> usize {
        self.sides().into_iter().product::<i64>() as usize
    }

    /// A cell's index in an array of the box, in which x changes fastest.
    #[inline]
    pub fn index_of(self, position: Position) -> usize {
        let [width, height, _] = self.sides();
        let [x, y, z] = subtract(position, self.min);
        ((z * height + y) * width + x) as usize
    }

    /// The first cell of each row along x, ordered by z and then y.
    pub fn row_starts(self) -> impl Iterator<Item = Position> {
        let max = [self.min[0], self.max[1], self.max[2]];
        Self { max, ..self }.positions()
    }

    /// Cuts `boxes` along a grid of cubes of this `side`, one of which starts at `origin`. Returns the bounding box of
    /// what falls in each cube, ordered by the cubes' z, y and x.
    pub fn split(boxes: impl IntoIterator<Item = Self>, origin: Position, side: i64) -> Vec<Self> {
        let mut parts = BTreeMap::new();
        for whole in boxes {
            let [min, max] = [whole.min, whole.max]
                .map(|corner| subtract(corner, origin).map(|cells| cells.div_euclid(side)));
            for key @ [x, y, z] in (Self { min, max }).positions() {
                let cube = Self::of_sides(add(origin, key.map(|cubes| cubes * side)), [side; 3]);
                let part = whole.intersection(cube);
                let known: &mut Self = parts.entry([z, y, x]).or_insert(part);
                *known = known.union(part);
            }
        }
        parts.into_values().collect()
    }

    /// The bounding box of cells given as one mask for each axis, with a bit for each occupied coordinate from `first`.
    #[inline]
    pub fn from_axis_masks(first: Position, places: [u64; 3]) -> Option<Self> {
        (!places.contains(&0)).then(|| Self {
            min: add(first, places.map(|bits| bits.trailing_zeros().into())),
            max: add(first, places.map(|bits| bits.ilog2().into())),
        })
    }

    /// The box with these sides whose centre is the origin. An even side has one more cell below 0 than above.
    pub fn centred(sides: [i64; 3]) -> Self {
        Self {
            min: sides.map(|side| -(side / 2)),
            max: sides.map(|side| side - 1 - side / 2),
        }
    }

    /// The smallest box that holds all of `boxes`.
    pub fn around(boxes: impl IntoIterator<Item = Self>) -> Option<Self> {
        boxes.into_iter().reduce(Self::union)
    }

    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: std::array::from_fn(|axis| self.min[axis].min(other.min[axis])),
            max: std::array::from_fn(|axis| self.max[axis].max(other.max[axis])),
        }
    }

    #[inline]
    pub fn centre(self) -> Position {
        std::array::from_fn(|axis| self.min[axis] + self.sides()[axis] / 2)
    }

    #[inline]
    pub fn contains_box(self, other: Self) -> bool {
        self.contains(other.min) && self.contains(other.max)
    }

    #[inline]
    pub fn intersects(self, other: Self) -> bool {
        (0..3).all(|axis| self.min[axis] <= other.max[axis] && other.min[axis] <= self.max[axis])
    }

    /// The cells that are in both boxes. If there are none, `min` exceeds `max` on some axis.
    #[inline]
    pub fn intersection(self, other: Self) -> Self {
        Self {
            min: std::array::from_fn(|axis| self.min[axis].max(other.min[axis])),
            max: std::array::from_fn(|axis| self.max[axis].min(other.max[axis])),
        }
    }

    /// The cube of the cells that are at most `reach` from `cell` along each axis.
    #[inline]
    pub fn near(cell: Position, reach: i64) -> Self {
        Self {
            min: cell.map(|place| place - reach),
            max: cell.map(|place| place + reach),
        }
    }

    #[inline]
    pub fn grown(self, margins: [i64; 3]) -> Self {
        Self {
            min: subtract(self.min, margins),
            max: add(self.max, margins),
        }
    }

    /// Every position in the box, ordered by z, then y, then x.
    pub fn positions(self) -> impl Iterator<Item = Position> {
        let Self { min, max } = self;
        (min[2]..=max[2]).flat_map(move |z| {
            (min[1]..=max[1]).flat_map(move |y| (min[0]..=max[0]).map(move |x| [x, y, z]))
        })
    }

    #[inline]
    pub fn longest_side(self) -> i64 {
        self.sides().into_iter().fold(0, i64::max)
    }

    /// Converts a box of blocks of side `2^zoom_out` to a box of cells, clamped to the range of coordinates.
    pub fn magnified(self, zoom_out: u32) -> Self {
        let reach = i128::from(Self::INFINITE_SIDE / 2);
        let cell = |block: i64, less: i128| {
            ((i128::from(block) << zoom_out) - less).clamp(-reach, reach) as i64
        };
        Self {
            min: self.min.map(|block| cell(block, 0)),
            max: self.max.map(|block| cell(block.saturating_add(1), 1)),
        }
    }

    /// Converts a box of cells to the box of the blocks of side `2^zoom_out` that contain them.
    pub fn shrunk(self, zoom_out: u32) -> Self {
        Self {
            min: self.min.map(|cell| cell >> zoom_out),
            max: self.max.map(|cell| cell >> zoom_out),
        }
    }
}

serialize_as!(
    Bounds,
    [Position; 2],
    |bounds| [bounds.min, bounds.max],
    |[min, max]| Ok(Self { min, max }),
);
