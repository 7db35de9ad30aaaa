//! Steps HashLife's blocks under a totalistic rule.

use fearless_simd::Simd;

use super::block::{Block, Step};
use crate::engine::circuit::adders::Square;
use crate::engine::circuit::bits::{Bits, add3, splat};
use crate::engine::circuit::{MAX_OFFSETS, TotalisticCircuit};

/// The most words that a layer of any block has.
const MAX_GROUPS: usize = 16;

/// Steps the 2D Moore neighbourhood.
pub(super) struct SquareStep<'a, const IS_LIFE: bool>(pub &'a TotalisticCircuit);

impl<const IS_LIFE: bool> Step for SquareStep<'_, IS_LIFE> {
    #[inline(always)]
    fn step<S: Simd, const WORDS: usize, const PLANES: usize>(
        &mut self,
        block: &mut Block<S, WORDS, PLANES>,
        _: usize,
    ) {
        let simd = block.simd;
        let sums = sums_along_x(block, 0);
        for group in 0..Block::<S, WORDS, PLANES>::GROUPS {
            let square = square::<S, WORDS, PLANES>(&sums, group);
            let wanted = self
                .0
                .next_in_square::<S, IS_LIFE>(simd, square, block.alive(group));
            block.commit(group, wanted);
        }
    }
}

/// Steps the 3D Moore neighbourhood, under a rule that gives no live cell at a count above `HIGHEST`.
pub(super) struct CubeStep<'a, const HIGHEST: usize>(pub &'a TotalisticCircuit);

impl<const HIGHEST: usize> Step for CubeStep<'_, HIGHEST> {
    #[inline(always)]
    fn step<S: Simd, const WORDS: usize, const PLANES: usize>(
        &mut self,
        block: &mut Block<S, WORDS, PLANES>,
        margin: usize,
    ) {
        let simd = block.simd;
        let groups = Block::<S, WORDS, PLANES>::GROUPS;
        let layers = Block::<S, WORDS, PLANES>::layers_around_middle(margin);
        let mut recent = [[[splat(simd, 0); 4]; 4]; 2];
        for z in layers.start - 1..layers.end + 1 {
            let sums = sums_along_x(block, z);
            #[allow(clippy::needless_range_loop, reason = "it indexes the inner arrays")]
            for group in 0..groups {
                let above = square::<S, WORDS, PLANES>(&sums, group);
                if z > layers.start {
                    let word = (z - 1) * groups + group;
                    let squares = [recent[0][group], recent[1][group], above];
                    let wanted =
                        self.0
                            .next_in_cube::<S, HIGHEST>(simd, squares, block.alive(word));
                    block.commit(word, wanted);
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
        let cells = block.alive(z * groups + group);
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

/// Steps a neighbourhood of listed offsets.
pub(super) struct ListedStep<'a>(pub &'a TotalisticCircuit);

impl Step for ListedStep<'_> {
    #[inline(always)]
    fn step<S: Simd, const WORDS: usize, const PLANES: usize>(
        &mut self,
        block: &mut Block<S, WORDS, PLANES>,
        margin: usize,
    ) {
        let circuit = self.0;
        let offsets = circuit.offsets();
        let simd = block.simd;
        let groups = Block::<S, WORDS, PLANES>::GROUPS;
        let mut cells = [splat(simd, 0); WORDS];
        for (word, cells) in cells.iter_mut().enumerate() {
            *cells = block.alive(word);
        }
        for z in Block::<S, WORDS, PLANES>::layers_around_middle(margin) {
            for group in 0..groups {
                let mut terms = [splat(simd, 0); MAX_OFFSETS];
                for (term, offset) in terms.iter_mut().zip(offsets) {
                    let [x, y, layer] = offset.steps();
                    let layer = &cells[z.wrapping_add_signed(layer as isize) * groups..];
                    *term = Block::<S, WORDS, PLANES>::neighbours(layer, group, x, y);
                }
                let word = z * groups + group;

                let wanted = circuit.next_in_list(simd, terms, cells[word]);
                block.commit(word, wanted);
            }
        }
    }
}
