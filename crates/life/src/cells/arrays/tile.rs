//! A section of an array as bits: a word for each row along x, in each plane.
//!
//! Cells are packed 64 at a time along whichever axis is contiguous. If that is not x, the bits are
//! then transposed, which costs far less than transposing the bytes.

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::shape::{ArrayShape, Order, Run, Section};
use crate::cells::SIDE;
use crate::cells::sheet::bytes_from_planes;
use crate::{ALIVE, Axis};

const WORDS: usize = SIDE * SIDE;

/// Extra words after each plane, so that the same word of different planes falls in different cache sets.
const PADDING: usize = 8;

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Plane(pub [u64; WORDS + PADDING]);

/// The bit planes of one section: the live cells, then each bit of the fade counter. The number of planes
/// is a constant so that loops over them unroll.
pub(super) struct Tile<const PLANES: usize> {
    pub planes: Vec<Plane>,
    shape: ArrayShape,
    /// The number of states. 256 wraps to 0, which gives the same result in wrapping subtraction.
    states: u8,
}

impl<const PLANES: usize> Tile<PLANES> {
    pub fn new(shape: ArrayShape, states: u16) -> Self {
        Self {
            planes: vec![Plane([0; _]); PLANES],
            shape,
            states: states as u8,
        }
    }

    pub fn clear(&mut self, section: Section) {
        let words = SIDE * self.shape.squares_in(section);
        for plane in &mut self.planes {
            plane.0[..words].fill(0);
        }
    }

    /// Packs a section of `array` into the tile, and returns the highest state in it.
    #[inline(always)]
    pub fn pack<S: Simd>(&mut self, simd: S, array: &[u8], section: Section) -> u8 {
        if section.sides[Axis::X] < SIDE {
            self.clear(section);
        }
        let planes = &mut self.planes[..PLANES];
        let none = u8x64::splat(simd, 0);
        let state_count = u8x64::splat(simd, self.states);
        let mut highest = none;
        self.shape.visit_runs(
            section,
            array.as_ptr(),
            #[inline(always)]
            |Run {
                 cells,
                 word,
                 first_bit,
             }| {
                let states = if cells.len() == SIDE {
                    u8x64::from_slice(simd, &array[cells])
                } else {
                    let mut padded = [0; SIDE];
                    padded[first_bit..][..cells.len()].copy_from_slice(&array[cells]);
                    u8x64::from_slice(simd, &padded)
                };
                highest = highest.max(states);
                let left = states.simd_gt(ALIVE).select(state_count - states, none);
                planes[0].0[word % WORDS] = states.simd_eq(ALIVE).to_bitmask();
                for (bit, plane) in planes[1..].iter_mut().enumerate() {
                    let value = 1u8 << bit;
                    plane.0[word % WORDS] = (left & value).simd_eq(value).to_bitmask();
                }
            },
        );
        self.transpose_unless_along_x(section);
        highest.reduce_max()
    }

    #[inline(always)]
    pub fn unpack<S: Simd>(&mut self, simd: S, array: &mut [u8], section: Section) {
        self.transpose_unless_along_x(section);
        let planes = &self.planes[..PLANES];
        let state_count = u8x64::splat(simd, self.states);
        self.shape.visit_runs(
            section,
            array.as_ptr(),
            #[inline(always)]
            |Run {
                 cells,
                 word,
                 first_bit,
             }| {
                let bits = |plane: &Plane| plane.0[word % WORDS];
                let unfaded = bytes_from_planes(simd, [bits(&planes[0])]);
                let left = bytes_from_planes(simd, planes[1..].iter().map(bits));
                let states = left.simd_eq(0).select(unfaded, state_count - left);
                if cells.len() == SIDE {
                    states.store_slice(&mut array[cells]);
                } else {
                    let mut padded = [0; SIDE];
                    states.store_slice(&mut padded);
                    let wanted = &padded[first_bit..][..cells.len()];
                    array[cells].copy_from_slice(wanted);
                }
            },
        );
    }

    #[inline(always)]
    fn transpose_unless_along_x(&mut self, section: Section) {
        if self.shape.order == Order::XFastest {
            return;
        }
        let squares = self.shape.squares_in(section);
        for plane in &mut self.planes {
            transpose(&mut plane.0[..SIDE * squares], squares);
        }
    }
}

/// Transposes matrices of 64x64 bits. Their words are interleaved, so that one vector works on many matrices.
///
/// Each pass swaps the two off-diagonal quarters of every block, and the next pass halves the blocks.
#[inline(always)]
fn transpose(words: &mut [u64], squares: usize) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for words in words.chunks_exact_mut(2 * half * squares) {
            let (upper, lower) = words.split_at_mut(half * squares);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> half ^ *lower) & low_halves;
                *upper ^= differences << half;
                *lower ^= differences;
            }
        }
    }
}
