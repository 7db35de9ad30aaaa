//! Steps a cyclic rule, bit-sliced.
//!
//! States are compared as countdowns, which take fewer planes: `states - 1` for a live cell, and the fade counter
//! for any other. The next state's countdown is one less, modulo the number of states.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::strips::{Buffer, Columns, OCTET, Strips, load, move_on, store};
use super::window::Window;
use crate::{Cyclic, Position, SIDE, countdown_bits};

pub(super) struct CyclicKernel {
    rule: Cyclic,
    /// One offset of each opposite pair. Every neighbourhood of a cyclic rule is symmetric.
    offsets: Vec<Position>,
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
    pub fn step<S: Simd>(
        &self,
        simd: S,
        window: &Window,
        next: &mut Strips,
        spare: &mut [Buffer; 3],
    ) {
        match countdown_bits(self.rule.states) {
            1 | 2 => self.step_in::<S, 2>(simd, window, next, spare),
            3 => self.step_in::<S, 3>(simd, window, next, spare),
            4 => self.step_in::<S, 4>(simd, window, next, spare),
            5 => self.step_in::<S, 5>(simd, window, next, spare),
            _ => self.step_in::<S, 8>(simd, window, next, spare),
        }
    }

    /// Steps with countdowns of `BITS` bits.
    #[inline(always)]
    fn step_in<S: Simd, const BITS: usize>(
        &self,
        simd: S,
        window: &Window,
        next: &mut Strips,
        [copies, movers, distances]: &mut [Buffer; 3],
    ) {
        let stride = next.stride;
        let range = usize::from(self.rule.range);
        // Each plane has a copy of the strip for each offset along x, between octets of padding.
        let length = (2 * range + 1) * stride + 2 * OCTET;
        let copies: &mut [u64] = copies.lend(BITS * length);
        let movers = movers.lend(stride);
        let distances: &mut [u32] = distances.lend(self.offsets.len());
        for (distance, [x, y, z]) in distances.iter_mut().zip(&self.offsets) {
            *distance = (x * stride as i64 + y + z * window.sides[1] as i64) as u32;
        }
        let [_, height, depth] = window.region.sides().map(|side| side as usize);
        for strip in 0..next.count {
            for x in 0..=2 * range {
                let columns = window.cells.columns_from((strip * SIDE + x) as i64);
                for row in (0..stride).step_by(OCTET) {
                    let countdowns = self.countdowns::<S, BITS>(simd, &columns, next, row);
                    for (bit, &plane) in countdowns.iter().enumerate() {
                        store(plane, copies, bit * length + OCTET + x * stride + row);
                    }
                }
            }
            let planes: [&[u64]; BITS] =
                std::array::from_fn(|bit| &copies[bit * length..][..length]);
            let first = window.row(0, 0) / OCTET * OCTET;
            for row in (first..window.row(height, depth - 1)).step_by(OCTET) {
                let centre = (OCTET + range * stride + row) as u32;
                store(self.movers(simd, planes, centre, distances), movers, row);
            }
            move_on(simd, next.strip_mut(strip), movers, self.rule.states, false);
        }
    }

    #[inline(always)]
    fn countdowns<S: Simd, const BITS: usize>(
        &self,
        simd: S,
        columns: &Columns,
        &Strips { planes, stride, .. }: &Strips,
        row: usize,
    ) -> [u64x8<S>; BITS] {
        let alive = columns.octet(simd, row as isize);
        let mut countdowns = [alive; BITS];
        for (bit, plane) in countdowns.iter_mut().enumerate() {
            *plane &= mask_of(self.rule.states - 1, bit);
            if bit + 1 < planes {
                *plane |= columns.octet(simd, ((bit + 1) * stride + row) as isize);
            }
        }
        countdowns
    }

    /// The cells of the octet at `centre` that have enough neighbours in their next state.
    #[inline(always)]
    fn movers<S: Simd, const BITS: usize>(
        &self,
        simd: S,
        planes: [&[u64]; BITS],
        centre: u32,
        distances: &[u32],
    ) -> u64x8<S> {
        let none = u64x8::splat(simd, 0);
        let mut successors = [none; BITS];
        let mut borrow = !none;
        for (successor, plane) in successors.iter_mut().zip(planes) {
            let plane = load(simd, plane, centre as usize);
            *successor = plane ^ borrow;
            borrow &= !plane;
        }
        for (bit, successor) in successors.iter_mut().enumerate() {
            *successor &= !borrow | mask_of(self.rule.states - 1, bit);
        }

        // The counter starts at minus the threshold, so that it overflows on reaching the threshold.
        let threshold = u16::from(self.rule.threshold);
        let bits = threshold.next_power_of_two().ilog2().max(2) as usize;
        let start = |bit| u64x8::splat(simd, mask_of(threshold.wrapping_neg(), bit));
        let [mut ones, mut twos] = [start(0), start(1)];
        let mut higher = [none; 6];
        for (bit, plane) in higher.iter_mut().enumerate() {
            *plane = start(bit + 2);
        }
        let higher = &mut higher[..bits - 2];
        let mut overflowed = none;
        for &distance in distances {
            let [mut ahead, mut behind] = [!none; 2];
            for (&successor, plane) in successors.iter().zip(planes) {
                ahead &= !(load(simd, plane, centre.wrapping_add(distance) as usize) ^ successor);
                behind &= !(load(simd, plane, centre.wrapping_sub(distance) as usize) ^ successor);
            }
            let mut carry = (ahead & behind) | (ones & (ahead ^ behind));
            ones ^= ahead ^ behind;
            (twos, carry) = (twos ^ carry, twos & carry);
            for plane in &mut *higher {
                (*plane, carry) = (*plane ^ carry, *plane & carry);
            }
            overflowed |= carry;
        }
        overflowed
    }
}

/// A word of ones if `number` has this bit set, and otherwise of zeros.
#[inline(always)]
fn mask_of(number: u16, bit: usize) -> u64 {
    u64::from(number >> bit & 1).wrapping_neg()
}
