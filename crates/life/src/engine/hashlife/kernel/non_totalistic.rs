//! Steps HashLife's 2D blocks under a non-totalistic rule.

use fearless_simd::Simd;

use super::block::{Block, Step};
use crate::engine::circuit::SquareLookup;
use crate::engine::circuit::bits::splat;

pub(super) struct NonTotalisticStep<'a>(pub &'a SquareLookup);

impl Step for NonTotalisticStep<'_> {
    #[inline(always)]
    fn step<S: Simd, const WORDS: usize, const PLANES: usize>(
        &mut self,
        block: &mut Block<S, WORDS, PLANES>,
        _: usize,
    ) {
        let simd = block.simd;
        let mut cells = [splat(simd, 0); WORDS];
        for (word, cells) in cells.iter_mut().enumerate() {
            *cells = block.alive(word);
        }
        for word in 0..WORDS {
            let north = Block::<S, WORDS, PLANES>::before(&cells, word);
            let south = Block::<S, WORDS, PLANES>::after(&cells, word);
            let west = [north << 1, cells[word] << 1, south << 1];
            let east = [north >> 1, cells[word] >> 1, south >> 1];
            block.commit(word, self.0.next(simd, west, east));
        }
    }
}
