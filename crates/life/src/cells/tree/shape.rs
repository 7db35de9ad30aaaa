//! The geometry of a tree, and where a leaf keeps each cell.

use borsh::{BorshDeserialize, BorshSerialize};

use crate::{Bounds, Dimensions, Position, add};

/// A node's index among the nodes of its height.
pub type NodeId = u32;

/// The node with no cells, at every height.
pub const EMPTY: NodeId = 0;

/// The geometry of a tree's nodes.
///
/// A leaf is 16x16 or 8x8x8 cells. It has a bit plane for each bit of the state number, and a plane has a
/// bit for each cell, ordered by z, then y, then x. A branch lists its children in the same order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub struct TreeShape {
    pub dimensions: Dimensions,
    pub states: u16,
}

impl TreeShape {
    /// The highest level of a root. A side of `2^62` holds every coordinate, and still fits in `i64`.
    pub const MAX_LEVEL: u32 = 62;

    pub(crate) const MAX_PLANE_WORDS: usize = 8;
    pub const MAX_LEAF_WORDS: usize = 8 * Self::MAX_PLANE_WORDS;

    /// The level of a node of this height. The node's side is `2^level`.
    pub fn level(self, height: usize) -> u32 {
        match self.dimensions {
            Dimensions::Two => height as u32 + 4,
            Dimensions::Three => height as u32 + 3,
        }
    }

    pub fn leaf_side(self) -> usize {
        1 << self.level(0)
    }

    pub fn children(self) -> usize {
        1 << self.dimensions.axes()
    }

    pub fn planes(self) -> usize {
        (u16::BITS - (self.states - 1).leading_zeros()) as usize
    }

    pub(crate) fn plane_words(self) -> usize {
        self.leaf_cells() / 64
    }

    pub fn leaf_words(self) -> usize {
        self.planes() * self.plane_words()
    }

    pub fn leaf_cells(self) -> usize {
        self.leaf_side().pow(self.dimensions.axes() as u32)
    }

    /// The lowest corner of the root's last child. In 2D it matches Golly's, so macrocell files need no shifting.
    pub fn centre(self) -> Position {
        match self.dimensions {
            Dimensions::Two => [0, 1, 0],
            Dimensions::Three => [0; 3],
        }
    }

    /// The position with `cells` on each of the world's axes, and `z = 0` in 2D.
    pub fn diagonal(self, cells: i64) -> Position {
        std::array::from_fn(|axis| i64::from(axis < self.dimensions.axes()) * cells)
    }

    pub(crate) fn root_corner(self, height: usize) -> Position {
        add(self.centre(), self.diagonal(-1 << self.level(height - 1)))
    }

    /// The offset from a node's lowest corner to that of a child whose side is `2^level`.
    pub fn child_offset(child: usize, level: u32) -> Position {
        std::array::from_fn(|axis| (child as i64 >> axis & 1) << level)
    }

    pub fn box_of(self, corner: Position, level: u32) -> Bounds {
        Bounds {
            min: corner,
            max: add(corner, self.diagonal((1 << level) - 1)),
        }
    }

    /// A cell's bit index in a plane, from its position in the leaf.
    pub fn bit_of(self, [x, y, z]: Position) -> usize {
        let level = self.level(0);
        (x | y << level | z << (2 * level)) as usize
    }

    pub fn place_of(self, bit: usize) -> Position {
        let level = self.level(0);
        [0, 1, 2].map(|axis| ((bit >> (axis * level)) % self.leaf_side()) as i64)
    }

    pub fn state_at(self, leaf: &[u64], bit: usize) -> u8 {
        let planes = leaf.chunks(self.plane_words()).rev();
        planes.fold(0, |state, plane| {
            state << 1 | (plane[bit / 64] >> (bit % 64)) as u8 & 1
        })
    }

    /// Sets the state of a cell in a leaf. The cell must be empty beforehand.
    pub fn set_state(self, leaf: &mut [u64], bit: usize, state: u8) {
        for (number, plane) in leaf.chunks_mut(self.plane_words()).enumerate() {
            plane[bit / 64] |= u64::from(state >> number & 1) << (bit % 64);
        }
    }

    /// The word at index `word` of each of a leaf's planes.
    pub(crate) fn planes_at(self, leaf: &[u64], word: usize) -> [u64; 8] {
        std::array::from_fn(|plane| {
            let index = plane * self.plane_words() + word;
            leaf.get(index).copied().unwrap_or(0)
        })
    }

    /// The live cells of a word, and the fading ones.
    #[inline]
    pub(crate) fn alive_and_fading(self, leaf: &[u64], word: usize) -> [u64; 2] {
        let higher = leaf[word..].iter().step_by(self.plane_words()).skip(1);
        let fading = higher.fold(0, |cells, plane| cells | plane);
        [leaf[word] & !fading, fading]
    }

    /// A mask of the cells that lie in `region`, for the leaf whose lowest corner is `corner`.
    pub(crate) fn mask_of(self, corner: Position, region: Bounds) -> [u64; Self::MAX_PLANE_WORDS] {
        let side = self.leaf_side();
        let columns = (0..side as i64)
            .filter(|x| (region.min[0]..=region.max[0]).contains(&(corner[0] + x)))
            .fold(0, |bits, x| bits | 1u64 << x);
        let mut mask = [0; Self::MAX_PLANE_WORDS];
        for bit in (0..self.leaf_cells()).step_by(side) {
            let [_, y, z] = add(corner, self.place_of(bit));
            if region.contains([region.min[0], y, z]) {
                mask[bit / 64] |= columns << (bit % 64);
            }
        }
        mask
    }
}
