//! The leaves and the base case for rule tables: 4x4 cells, with a byte for each.
//!
//! A table is looked up cell by cell, which is slow beside a hash lookup. Small leaves let HashLife remember results
//! from 8x8 cells upward, and most patterns have few distinct blocks of that size.

use std::array::from_fn;
use std::sync::atomic::Ordering::Relaxed;

use crate::engine::hashlife::node_table::{NodeSize, NodeTable};
use crate::{NodeId, Table};

/// A tree's leaf has 16 cells a side, so it is a node two levels above a small leaf.
pub const TREE_LEAF_HEIGHT: usize = 2;

pub const WORDS: usize = 2;

/// Two rows of four cells in each word.
type Leaf = [u64; WORDS];

const WESTERN_HALF: u64 = 0xffff_0000_ffff;

/// The small leaves of a tree's leaf, by quarter.
type Parts = [[Leaf; 4]; 4];

#[inline(always)]
pub fn read(leaves: &NodeTable, id: NodeId) -> Leaf {
    let words = leaves.nodes(NodeSize::of_leaf(WORDS)).get(id);
    from_fn(|word| words[word].load(Relaxed))
}

#[inline(always)]
fn row_of(leaf: Leaf, y: usize) -> u64 {
    leaf[y / 2] >> (y % 2 * 32) & 0xffff_ffff
}

/// For a small leaf, the word of each plane of the tree's leaf that holds it, and its first column.
fn place_in_plane(quarter: usize, part: usize) -> (usize, usize) {
    (quarter / 2 * 2 + part / 2, quarter % 2 * 8 + part % 2 * 4)
}

pub fn split(tree_leaf: &[u64]) -> Parts {
    let mut parts = Parts::default();
    for (plane, words) in tree_leaf.as_chunks::<4>().0.iter().enumerate() {
        for (index, leaf) in parts.as_flattened_mut().iter_mut().enumerate() {
            let (word, x) = place_in_plane(index / 4, index % 4);
            for y in 0..4 {
                // The product moves each of four bits into its own byte.
                let bytes = ((words[word] >> (16 * y + x) & 0xf) * 0x0020_4081) & 0x0101_0101;
                leaf[y / 2] |= bytes << (y % 2 * 32 + plane);
            }
        }
    }
    parts
}

/// Undoes [`split`], and appends the tree's leaf to `tree_leaves`.
pub fn join(parts: Parts, planes: usize, tree_leaves: &mut Vec<u64>) {
    for plane in 0..planes {
        let mut words = [0; 4];
        for (index, &leaf) in parts.as_flattened().iter().enumerate() {
            let (word, x) = place_in_plane(index / 4, index % 4);
            for y in 0..4 {
                // The product gathers the lowest bits of four bytes.
                let bits = ((row_of(leaf, y) >> plane & 0x0101_0101) * 0x0102_0408) >> 24 & 0xf;
                words[word] |= bits << (16 * y + x);
            }
        }
        tree_leaves.extend(words);
    }
}

/// Steps blocks under a table, through a cache of the middle 2x2 cells that follow from 4x4 cells.
#[derive(Default)]
pub struct TableStepper {
    /// Each entry is a leaf and its middle, with a row of two cells in each half. An entry of zeros is true as well.
    cache: Vec<(Leaf, u64)>,
}

const CACHE_BITS: u32 = 14;

impl TableStepper {
    /// Returns the middle of a block of four leaves, at most two generations later.
    #[inline(always)]
    pub(super) fn step(&mut self, table: &Table, block: [Leaf; 4], generations: usize) -> Leaf {
        let [north_west, north_east, south_west, south_east] = block;
        let [north, south] = [
            beside(north_west, north_east),
            beside(south_west, south_east),
        ];
        let centre = [north[1], south[0]];
        if generations == 0 {
            return centre;
        }
        if self.cache.is_empty() {
            self.cache = vec![Default::default(); 1 << CACHE_BITS];
        }
        let (west, east) = (
            [north_west[1], south_west[0]],
            [north_east[1], south_east[0]],
        );
        let leaves = [
            north_west, north, north_east, west, centre, east, south_west, south, south_east,
        ];
        let mut squares = [0; 9];
        for (square, leaf) in squares.iter_mut().zip(leaves) {
            *square = self.middle(table, leaf);
        }
        let mut quarters = [0; 4];
        for (quarter, first) in quarters.iter_mut().zip([0, 1, 3, 4]) {
            let leaf = [first, first + 3].map(|left| squares[left] | squares[left + 1] << 16);
            *quarter = if generations == 2 {
                self.middle(table, leaf)
            } else {
                middle_now(leaf)
            };
        }
        [
            quarters[0] | quarters[1] << 16,
            quarters[2] | quarters[3] << 16,
        ]
    }

    #[inline(always)]
    fn middle(&mut self, table: &Table, leaf: Leaf) -> u64 {
        const SCATTER: u64 = 0x9E37_79B9_7F4A_7C15;
        let hash = (leaf[0].wrapping_mul(SCATTER).rotate_left(29) ^ leaf[1]).wrapping_mul(SCATTER);
        let (known, middle) = &mut self.cache[(hash >> (u64::BITS - CACHE_BITS)) as usize];
        if (known[0] ^ leaf[0]) | (known[1] ^ leaf[1]) != 0 {
            (*known, *middle) = (leaf, next_middle(table, leaf));
        }
        *middle
    }
}

/// The leaf that has the eastern half of `west` and the western half of `east`.
#[inline(always)]
fn beside(west: Leaf, east: Leaf) -> Leaf {
    from_fn(|word| west[word] >> 16 & WESTERN_HALF | (east[word] & WESTERN_HALF) << 16)
}

#[inline(always)]
fn middle_now([north, south]: Leaf) -> u64 {
    (north >> 32 | south << 32) >> 8 & WESTERN_HALF
}

#[inline(never)]
fn next_middle(table: &Table, leaf: Leaf) -> u64 {
    let mut middle = 0;
    for y in 0..2 {
        for x in 0..2 {
            let square = from_fn(|row| (row_of(leaf, y + row) >> (8 * x)) as u32);
            middle |= u64::from(table.next_in_rows(square)) << (32 * y + 8 * x);
        }
    }
    middle
}
