//! Divides a bounding box into a coarse grid of cubic blocks, for counting cells by block.

use borsh::{BorshDeserialize, BorshSerialize};

use super::{ChunkKey, Layout};
use crate::{Bounds, Position, add};

/// The most blocks along the longest side. Aligning the blocks with chunks may add one.
const MAX_BLOCKS: u64 = 40;

#[derive(Clone, Copy, BorshSerialize, BorshDeserialize)]
pub struct BlockGrid {
    /// The box that the grid covers. The outer blocks are clipped to it.
    pub bounds: Bounds,
    /// The first cell of the first block.
    pub corner: Position,
    /// The side of a block, in cells.
    pub side: i64,
}

impl BlockGrid {
    /// The cells in one byte of a row. Blocks that are made of whole bytes are quick to count.
    pub const BYTE: i64 = 8;

    /// A grid over `bounds`. Blocks of more than 4 cells a side are aligned with the bytes of `layout`'s rows.
    pub fn new(bounds: Bounds, layout: &Layout) -> Self {
        let side = (bounds.longest_side() as u64).div_ceil(MAX_BLOCKS) as i64;
        if 2 * side <= Self::BYTE {
            let corner = bounds.min;
            return Self {
                bounds,
                corner,
                side,
            };
        }
        let side = (side as u64).next_multiple_of(Self::BYTE as u64) as i64;
        let origin = layout.first_cell(ChunkKey::default());
        let corner = std::array::from_fn(|axis| {
            bounds.min[axis] - (bounds.min[axis] - origin[axis]).rem_euclid(Self::BYTE)
        });
        Self {
            bounds,
            corner,
            side,
        }
    }

    pub fn has_whole_bytes(&self) -> bool {
        self.side % Self::BYTE == 0
    }

    /// The number of blocks along each axis.
    pub fn counts(&self) -> [usize; 3] {
        std::array::from_fn(|axis| {
            ((self.bounds.max[axis] - self.corner[axis]) / self.side) as usize + 1
        })
    }

    /// The index along `axis` of the block that contains the coordinate `place`.
    #[inline]
    pub fn block_at(&self, axis: usize, place: i64) -> Option<usize> {
        let is_inside = (self.corner[axis]..=self.bounds.max[axis]).contains(&place);
        is_inside.then(|| ((place - self.corner[axis]) / self.side) as usize)
    }

    #[inline]
    pub fn box_of(&self, block: [u8; 3]) -> Bounds {
        let min = add(self.corner, block.map(|index| i64::from(index) * self.side));
        let max = add(min, [self.side - 1; 3]);
        Bounds { min, max }.intersection(self.bounds)
    }
}
