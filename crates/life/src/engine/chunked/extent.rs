//! How much of a block is inside the world.

use fearless_simd::Simd;

use crate::SIDE;
use crate::engine::circuit::bits::rows_per_vector;

/// A block is short only if it is the last on an axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// The number of cells along x, y and z.
    pub sides: [u8; 3],
    /// The index of the last cell of the preceding block, on each axis.
    pub last_before: [u8; 3],
}

impl Extent {
    /// The number of rows, rounded up to whole vectors.
    #[inline(always)]
    pub fn stepped_rows<S: Simd>(self) -> usize {
        let rows = usize::from(self.sides[1]).clamp(1, SIDE);
        rows.next_multiple_of(rows_per_vector::<S>())
    }
}
