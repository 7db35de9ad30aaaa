//! Steps HashLife's blocks under a totalistic rule.

use fearless_simd::Simd;

use super::block::Block;
use super::step::{Step, alive, commit};
use crate::Offset;
use crate::engine::circuit::adders::{MAX_OFFSETS, Square, count_cube, count_square, count_threes};
use crate::engine::circuit::bits::{Bits, add3, splat};
use crate::engine::circuit::multiplexer::Decide;

/// The most words that a layer of any block has.
const MAX_GROUPS: usize = 16;

/// Steps the Moore neighbourhood. The counts include the cell itself.
pub(super) struct Moore<'a, Rule>(pub &'a Rule);

impl<Rule: Decide> Step for Moore<'_, Rule> {
    #[inline(always)]
    fn step<S: Simd, const WORDS: usize, const PLANES: usize>(
        &mut self,
        block: &mut Block<S, WORDS, PLANES>,
        margin: usize,
    ) {
        let simd = block.simd;
        let groups = Block::<S, WORDS, PLANES>::GROUPS;
        if !Block::<S, WORDS, PLANES>::IS_3D {
            let sums = sums_along_x(block, 0);
            for group in 0..groups {
                let count = count_square(simd, square::<S, WORDS, PLANES>(&sums, group));
                let wanted = self.0.decide::<S, 9>(simd, count, alive(block, group));
                commit(block, group, wanted);
            }
            return;
        }
        let layers = Block::<S, WORDS, PLANES>::layers_around_middle(margin);
        let mut recent = [[[splat(simd, 0); 4]; 4]; 2];
        for z in layers.start - 1..layers.end + 1 {
            let sums = sums_along_x(block, z);
            #[allow(clippy::needless_range_loop, reason = "it indexes the inner arrays")]
            for group in 0..groups {
                let above = square::<S, WORDS, PLANES>(&sums, group);
                if z > layers.start {
                    let word = (z - 1) * groups + group;
                    let count = count_cube::<S>(recent[0][group], recent[1][group], above);
                    let wanted = self.0.decide::<S, 27>(simd, count, alive(block, word));
                    commit(block, word, wanted);
                }
                recent[z % 2][group] = above;
            }
        }
    }
}

/// Returns the sums along x of each word of a layer, as ones and twos.
#[inline(always)]
fn sums_along_x<S: Simd, const WORDS: usize, const PLANES: usize>(
    block: &mut Block<S, WORDS, PLANES>,
    z: usize,
) -> [[Bits<S>; MAX_GROUPS]; 2] {
    let groups = Block::<S, WORDS, PLANES>::GROUPS;
    let [mut ones, mut twos] = [[splat(block.simd, 0); MAX_GROUPS]; 2];
    for group in 0..groups {
        let cells = alive(block, z * groups + group);
        [ones[group], twos[group]] = add3::<S>(cells << 1, cells, cells >> 1);
    }
    [ones, twos]
}

#[inline(always)]
fn square<S: Simd, const WORDS: usize, const PLANES: usize>(
    sums: &[[Bits<S>; MAX_GROUPS]; 2],
    group: usize,
) -> Square<S> {
    let mut square = [sums[0][0]; 4];
    for (bit, layer) in sums.iter().enumerate() {
        [square[2 * bit], square[2 * bit + 1]] = add3::<S>(
            Block::<S, WORDS, PLANES>::before(layer, group),
            layer[group],
            Block::<S, WORDS, PLANES>::after(layer, group),
        );
    }
    square
}

/// Steps a neighbourhood of listed offsets. The counts leave out the cell itself.
pub(super) struct Listed<'a, Rule>(pub &'a [Offset], pub &'a Rule);

impl<Rule: Decide> Step for Listed<'_, Rule> {
    #[inline(always)]
    fn step<S: Simd, const WORDS: usize, const PLANES: usize>(
        &mut self,
        block: &mut Block<S, WORDS, PLANES>,
        margin: usize,
    ) {
        let Self(offsets, rule) = *self;
        let simd = block.simd;
        let groups = Block::<S, WORDS, PLANES>::GROUPS;
        let mut cells = [splat(simd, 0); WORDS];
        for (word, cells) in cells.iter_mut().enumerate() {
            *cells = alive(block, word);
        }
        for z in Block::<S, WORDS, PLANES>::layers_around_middle(margin) {
            for group in 0..groups {
                let mut terms = [splat(simd, 0); MAX_OFFSETS];
                for (term, offset) in terms.iter_mut().zip(offsets) {
                    let [x, y, layer] = offset.steps();
                    let layer = &cells[z.wrapping_add_signed(layer as isize) * groups..];
                    *term = Block::<S, WORDS, PLANES>::neighbours(layer, group, x, y);
                }
                let mut threes = [[splat(simd, 0); 2]; 4];
                for (sum, &[a, b, c]) in threes.iter_mut().zip(terms.as_chunks().0) {
                    *sum = add3::<S>(a, b, c);
                }
                let word = z * groups + group;
                let count = count_threes(simd, threes);
                let wanted = rule.decide::<S, MAX_OFFSETS>(simd, count, cells[word]);
                commit(block, word, wanted);
            }
        }
    }
}
