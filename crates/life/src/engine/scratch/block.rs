//! Blocks of 512 cells, in memory and in vectors.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::engine::circuit::bits::{self, Bits, load, rows_per_vector, store};

pub const WORDS: usize = 8;

#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub struct Block(pub [u64; WORDS]);

/// A block in as many vectors as it takes.
pub type Wide<S> = u64x8<S>;

impl Block {
    #[inline(always)]
    pub fn wide<S: Simd>(&self, simd: S) -> Wide<S> {
        Wide::from_slice(simd, &self.0)
    }

    #[inline(always)]
    pub fn of<S: Simd>(wide: Wide<S>) -> Self {
        Self(*wide)
    }
}

/// Folds the words, because comparing with empty blocks would call `memcmp`.
#[inline(always)]
pub fn are_empty(blocks: &[Block]) -> bool {
    let words: &[u64] = bytemuck::cast_slice(blocks);
    words.iter().fold(0, |all, word| all | word) == 0
}

/// The index of the first word of each of a block's vectors.
#[inline(always)]
pub fn vectors<S: Simd>() -> impl Iterator<Item = usize> {
    (0..WORDS / rows_per_vector::<S>()).map(|index| index * rows_per_vector::<S>())
}

/// The vector of a block that starts at `word`.
#[inline(always)]
pub fn vector<S: Simd>(wide: Wide<S>, word: usize) -> Bits<S> {
    load(wide.simd, wide.as_slice(), word)
}

/// The sum and carry of three bits.
#[inline(always)]
pub fn add3<S: Simd>(a: Wide<S>, b: Wide<S>, c: Wide<S>) -> [Wide<S>; 2] {
    let [mut ones, mut twos] = [a; 2];
    for word in vectors::<S>() {
        let sum = bits::add3::<S>(vector(a, word), vector(b, word), vector(c, word));
        store::<S>(sum[0], ones.as_mut_slice(), word);
        store::<S>(sum[1], twos.as_mut_slice(), word);
    }
    [ones, twos]
}

/// A bit for each word that holds a cell.
#[inline(always)]
pub fn filled_words<S: Simd>(wide: Wide<S>) -> u64 {
    wide.simd_eq(0).to_bitmask() ^ 0xff
}
