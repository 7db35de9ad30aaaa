//! Steps a cyclic rule, bit-sliced.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::strips::{Buffer, OCTET, Strips, load, move_on, store};
use super::window::Window;
use crate::{Cyclic, Position, SIDE};

/// The number of vectors that are counted together, so that they share the cost of the loops.
const VECTORS: usize = 2;
const BLOCK: usize = VECTORS * OCTET;

type Block<S> = [u64x8<S>; VECTORS];

pub(super) struct CyclicKernel {
    rule: Cyclic,
    /// One offset of each opposite pair. Every neighbourhood of a cyclic rule is symmetric.
    offsets: Vec<Position>,
}

/// Copies of a strip, one after another: the successor of each cell, and then the cells at each offset along x.
struct Copies<'a> {
    words: &'a [u64],
    planes: usize,
    stride: usize,
    /// The number of rows in a layer.
    height: i64,
}

impl CyclicKernel {
    pub fn new(rule: Cyclic) -> Self {
        let offsets = rule.offsets().filter(|&offset| offset > [0; 3]).collect();
        Self { rule, offsets }
    }

    pub fn neighbours(&self) -> usize {
        2 * self.offsets.len()
    }

    #[inline(always)]
    pub fn step<S: Simd>(&self, simd: S, window: &Window, next: &mut Strips, spare: &mut Buffer) {
        let Cyclic { range, states, .. } = self.rule;
        let Strips { planes, stride, .. } = *next;
        let length = planes * stride;
        let all_copies = (2 * usize::from(range) + 2) * length;
        let spare = spare.lend(all_copies + stride + 2 * BLOCK);
        let (words, movers) = spare.split_at_mut(all_copies + BLOCK);
        let [_, height, depth] = window.region.sides().map(|side| side as usize);
        for strip in 0..next.count {
            let (successors, shifted) = words[..all_copies].split_at_mut(length);
            successors.copy_from_slice(next.strip(strip));
            movers.fill(u64::MAX);
            move_on(simd, successors, &movers[..stride], states, false);
            for (x, copy) in shifted.chunks_exact_mut(length).enumerate() {
                let columns = window.cells.columns_from((strip * SIDE + x) as i64);
                columns.copy_to(simd, copy);
            }
            let copies = Copies {
                words,
                planes,
                stride,
                height: window.sides[1] as i64,
            };
            let first = window.row(0, 0) / OCTET * OCTET;
            for row in (first..window.row(height, depth - 1)).step_by(BLOCK) {
                let block = self.movers(simd, &copies, row);
                for (vector, &rows) in block.iter().enumerate() {
                    store(rows, movers, row + vector * OCTET);
                }
            }
            move_on(
                simd,
                next.strip_mut(strip),
                &movers[..stride],
                states,
                false,
            );
        }
    }

    /// The cells of the block at `row` that have enough neighbours in their next state.
    #[inline(always)]
    fn movers<S: Simd>(&self, simd: S, copies: &Copies, row: usize) -> Block<S> {
        let none = [u64x8::splat(simd, 0); VECTORS];
        // Each counter starts at minus the threshold, so that it overflows on reaching the threshold.
        let threshold = usize::from(self.rule.threshold);
        let bits = threshold.next_power_of_two().ilog2().max(1) as usize;
        let mut counter = [none; 8];
        for (bit, plane) in counter.iter_mut().enumerate().take(bits) {
            let is_set = (threshold.wrapping_neg() >> bit & 1) as u64;
            *plane = [u64x8::splat(simd, is_set.wrapping_neg()); VECTORS];
        }
        let mut ones = counter[0];
        let mut overflowed = none;
        let length = copies.planes * copies.stride;
        let centre = (usize::from(self.rule.range) + 1) * length + row;
        for &[x, y, z] in &self.offsets {
            let distance = (x * length as i64 + y + z * copies.height) as isize;
            let ahead = centre.wrapping_add_signed(distance);
            let behind = centre.wrapping_add_signed(-distance);
            let [mut differs_ahead, mut differs_behind] = [none; 2];
            for plane in (0..copies.planes).map(|plane| plane * copies.stride) {
                let block = |first: usize| &copies.words[first + plane..][..BLOCK];
                let [successors, ahead, behind] = [block(row), block(ahead), block(behind)];
                for vector in 0..VECTORS {
                    let successors = load(simd, successors, vector * OCTET);
                    differs_ahead[vector] |= load(simd, ahead, vector * OCTET) ^ successors;
                    differs_behind[vector] |= load(simd, behind, vector * OCTET) ^ successors;
                }
            }
            let mut carry = none;
            for vector in 0..VECTORS {
                let [a, b] = [!differs_ahead[vector], !differs_behind[vector]];
                carry[vector] = (a & b) | (ones[vector] & (a ^ b));
                ones[vector] ^= a ^ b;
            }
            for plane in &mut counter[1..bits] {
                for vector in 0..VECTORS {
                    (plane[vector], carry[vector]) =
                        (plane[vector] ^ carry[vector], plane[vector] & carry[vector]);
                }
            }
            for vector in 0..VECTORS {
                overflowed[vector] |= carry[vector];
            }
        }
        overflowed
    }
}
