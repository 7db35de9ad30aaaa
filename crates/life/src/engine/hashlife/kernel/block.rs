//! Blocks of 32x32 or 16x16x16 cells, one in each lane of a vector.
//!
//! A word holds rows that lie far apart: word `g` of a layer has rows `g`, `g + GROUPS` and so on. Neighbouring rows
//! are then in neighbouring words, and no bit ever crosses a lane. Bits that cross from one row to the next spoil only
//! the block's sides, which are discarded anyway.

use std::sync::atomic::Ordering::Relaxed;

use fearless_simd::Simd;

use crate::engine::circuit::bits::{Bits, load, splat, store};
use crate::engine::hashlife::node_table::{NodeSize, NodeTable};
use crate::{NodeId, TreeShape};

const MAX_LANES: usize = 8;

/// A way to step a [`Block`] under one kind of rule.
pub(super) trait Step {
    /// Steps one generation. The cells are right at least within `margin` of the block's middle half.
    fn step<S: Simd, const WORDS: usize, const PLANES: usize>(
        &mut self,
        block: &mut Block<S, WORDS, PLANES>,
        margin: usize,
    );
}

/// A block's bit planes. A plane has 16 words in 2D and 64 in 3D, and there are at most `PLANES` planes.
pub(super) struct Block<S: Simd, const WORDS: usize, const PLANES: usize> {
    pub simd: S,
    pub states: u16,
    plane_count: usize,
    /// Each plane holds one bit of every cell's state, lowest bit first.
    planes: [[Bits<S>; WORDS]; PLANES],
    /// A buffer for transposing the words of leaves into the lanes and back.
    by_lane: [[u64; MAX_LANES]; WORDS],
}

impl<S: Simd, const WORDS: usize, const PLANES: usize> Block<S, WORDS, PLANES> {
    pub const IS_3D: bool = WORDS == 64;
    pub const SIDE: usize = if Self::IS_3D { 16 } else { 32 };
    pub const LAYERS: usize = if Self::IS_3D { Self::SIDE } else { 1 };
    /// The number of words in a layer.
    pub const GROUPS: usize = WORDS / Self::LAYERS;

    const LEAF_SIDE: usize = Self::SIDE / 2;
    const LEAF_ROW: u64 = (1 << Self::LEAF_SIDE) - 1;
    const LEAF_PLANE_WORDS: usize = if Self::IS_3D { 8 } else { 4 };

    #[inline(always)]
    pub fn new(simd: S, shape: TreeShape) -> Self {
        Self {
            simd,
            states: shape.states,
            plane_count: shape.planes(),
            planes: [[splat(simd, 0); WORDS]; PLANES],
            by_lane: [[0; MAX_LANES]; WORDS],
        }
    }

    #[inline(always)]
    pub fn planes(&mut self) -> &mut [[Bits<S>; WORDS]] {
        let count = self.plane_count();
        &mut self.planes[..count]
    }

    #[inline(always)]
    fn plane_count(&self) -> usize {
        self.plane_count.clamp(1, PLANES)
    }

    /// Returns the cells of one word that are in state 1.
    #[inline(always)]
    pub fn alive(&mut self, word: usize) -> Bits<S> {
        let planes = self.planes();
        let mut alive = planes[0][word];
        for plane in &planes[1..] {
            alive &= !plane[word];
        }
        alive
    }

    /// Writes one word of the next generation. `wanted` has the cells that would be alive if none were fading.
    #[inline(always)]
    pub fn commit(&mut self, word: usize, wanted: Bits<S>) {
        let states = self.states;
        let nothing = splat(self.simd, 0);
        let planes = self.planes();
        if let [only] = planes {
            only[word] = wanted;
            return;
        }
        let mut fading = nothing;
        for plane in &planes[1..] {
            fading |= plane[word];
        }
        // Birth, death and each further stage of fading all add 1 to the state.
        let mut carry = fading | (planes[0][word] ^ wanted);
        let mut is_past_last = if states.is_power_of_two() {
            nothing
        } else {
            !nothing
        };
        for (bit, plane) in planes.iter_mut().enumerate() {
            let overflow = plane[word] & carry;
            plane[word] ^= carry;
            carry = overflow;
            if states >> bit & 1 == 1 {
                is_past_last &= plane[word];
            }
        }
        for plane in planes {
            plane[word] &= !is_past_last;
        }
    }

    /// The layers within `margin` of the middle half.
    #[inline(always)]
    pub fn layers_around_middle(margin: usize) -> std::ops::Range<usize> {
        if Self::IS_3D {
            Self::SIDE / 4 - margin..3 * Self::SIDE / 4 + margin
        } else {
            0..1
        }
    }

    /// Returns the rows that precede the rows in a layer's word `group`.
    #[inline(always)]
    pub fn before(layer: &[Bits<S>], group: usize) -> Bits<S> {
        match group {
            0 => layer[Self::GROUPS - 1] << Self::SIDE as u32,
            _ => layer[group - 1],
        }
    }

    #[inline(always)]
    pub fn after(layer: &[Bits<S>], group: usize) -> Bits<S> {
        if group + 1 == Self::GROUPS {
            layer[0] >> Self::SIDE as u32
        } else {
            layer[group + 1]
        }
    }

    /// Returns the neighbours at offset `x`, `y` of the cells in a layer's word `group`.
    #[inline(always)]
    pub fn neighbours(layer: &[Bits<S>], group: usize, x: i64, y: i64) -> Bits<S> {
        let rows = match y {
            -1 => Self::before(layer, group),
            0 => layer[group],
            _ => Self::after(layer, group),
        };
        rows << u32::from(x < 0) >> u32::from(x > 0)
    }

    #[inline(always)]
    pub fn load<const N: usize>(&mut self, leaves: &NodeTable, blocks: &[[NodeId; N]]) {
        let words = Self::LEAF_PLANE_WORDS;
        let leaves = leaves.nodes(NodeSize::of_leaf(words * self.plane_count()));
        for plane in 0..self.plane_count() {
            for (lane, children) in blocks.iter().enumerate().take(MAX_LANES) {
                for (child, &id) in children.iter().enumerate() {
                    let leaf = &leaves.get(id)[plane * words..][..words];
                    for (word, bits) in leaf.iter().enumerate() {
                        self.by_lane[child * words + word][lane] = bits.load(Relaxed);
                    }
                }
            }
            for z in 0..Self::LAYERS {
                for group in 0..Self::GROUPS {
                    self.planes[plane][z * Self::GROUPS + group] = self.gather_word(z, group);
                }
            }
        }
    }

    #[inline(always)]
    fn gather_word(&self, z: usize, group: usize) -> Bits<S> {
        let side = Self::LEAF_SIDE;
        let mut word = splat(self.simd, 0);
        for piece in 0..64 / side {
            let y = group + piece / 2 * Self::GROUPS;
            let child = piece % 2 + y / side * 2 + z / side * 4;
            let bit = (y % side + z % side * side) * side;
            let lanes = &self.by_lane[child * Self::LEAF_PLANE_WORDS + bit / 64];
            let row = load(self.simd, lanes, 0) >> (bit % 64) as u32 & Self::LEAF_ROW;
            word |= row << (piece * side) as u32;
        }
        word
    }

    /// Writes the middle of each lane's block as a leaf, for as many leaves as `middles` has room for.
    #[inline(always)]
    pub fn store_middles(&mut self, middles: &mut [u64]) {
        let words = Self::LEAF_PLANE_WORDS;
        for plane in 0..self.plane_count() {
            for word in 0..words {
                store::<S>(self.middle_word(plane, word), &mut self.by_lane[word], 0);
            }
            let leaves = middles.chunks_exact_mut(words * self.plane_count());
            for (lane, leaf) in leaves.enumerate().take(MAX_LANES) {
                for (word, bits) in leaf[plane * words..][..words].iter_mut().enumerate() {
                    *bits = self.by_lane[word][lane];
                }
            }
        }
    }

    #[inline(always)]
    fn middle_word(&self, plane: usize, word: usize) -> Bits<S> {
        let side = Self::LEAF_SIDE;
        let margin = side / 2;
        let mut bits = splat(self.simd, 0);
        for piece in 0..64 / side {
            let row = word * 64 / side + piece;
            let y = margin + row % side;
            let z = Self::layers_around_middle(0).start + row / side;
            let rows = self.planes[plane][z * Self::GROUPS + y % Self::GROUPS];
            let first = y / Self::GROUPS * Self::SIDE + margin;
            bits |= (rows >> first as u32 & Self::LEAF_ROW) << (piece * side) as u32;
        }
        bits
    }
}
