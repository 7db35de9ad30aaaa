//! What every way of stepping a block has in common.

use fearless_simd::Simd;

use super::block::Block;
use crate::engine::circuit::bits::{Bits, splat};

pub(super) trait Step {
    /// Steps one generation. The cells are right at least within `margin` of the block's middle half.
    fn step<S: Simd, const WORDS: usize, const PLANES: usize>(
        &mut self,
        block: &mut Block<S, WORDS, PLANES>,
        margin: usize,
    );
}

#[inline(always)]
pub(super) fn alive<S: Simd, const WORDS: usize, const PLANES: usize>(
    block: &mut Block<S, WORDS, PLANES>,
    word: usize,
) -> Bits<S> {
    let planes = block.planes();
    let mut alive = planes[0][word];
    for plane in &planes[1..] {
        alive &= !plane[word];
    }
    alive
}

/// Writes one word of the next generation. `wanted` has the cells that would be alive if none were fading.
#[inline(always)]
pub(super) fn commit<S: Simd, const WORDS: usize, const PLANES: usize>(
    block: &mut Block<S, WORDS, PLANES>,
    word: usize,
    wanted: Bits<S>,
) {
    let states = block.states;
    let nothing = splat(block.simd, 0);
    let planes = block.planes();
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
