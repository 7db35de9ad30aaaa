//! The direction from a cell or a chunk to an adjacent one.

use crate::Position;

/// A step of -1, 0 or 1 along each axis.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Offset([i8; 3]);

impl Offset {
    /// The number of offsets, including the zero offset.
    pub const COUNT: usize = 27;

    /// The offset with this index. x changes fastest, and index 13 is the zero offset.
    #[inline]
    pub fn from_index(index: usize) -> Self {
        Self([index % 3, index / 3 % 3, index / 9].map(|digit| digit as i8 - 1))
    }

    #[inline]
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self::from_index)
    }

    #[inline]
    pub fn index(self) -> usize {
        let [x, y, z] = self.0;
        (13 + x + 3 * y + 9 * z) as usize
    }

    #[inline]
    pub fn opposite(self) -> Self {
        Self(self.0.map(|step| -step))
    }

    #[inline(always)]
    pub fn steps(self) -> Position {
        self.0.map(i64::from)
    }
}
