//! The states of a 3D scratch world as bit planes: the live cells, then the fading cells' countdowns, lowest bit first.

use fearless_simd::Simd;

use crate::ALIVE;
use crate::engine::circuit::bits::{Bits, load, splat, store};

pub const MAX_PLANES: usize = 9;

pub fn plane_count(states: u16) -> usize {
    (1 + u16::BITS - (states - 2).leading_zeros()) as usize
}

/// A bit for each plane that is set for a cell in `state`.
pub fn planes_of_state(state: u8, states: u16) -> u64 {
    match state {
        ALIVE => 1,
        _ => u64::from(states - u16::from(state)) << 1,
    }
}

/// The state of a cell that is not empty, from its word in each plane.
#[inline(always)]
pub fn state_at(
    words: impl DoubleEndedIterator<Item = u64> + ExactSizeIterator,
    bit: u32,
    states: u16,
) -> u8 {
    match words
        .skip(1)
        .rfold(0, |left, word| left << 1 | (word >> bit & 1) as u16)
    {
        0 => ALIVE,
        left => (states - left) as u8,
    }
}

/// Writes the next states over those of two generations ago, and returns the cells that differ.
/// `wanted` has the cells that would be alive if none were fading. Each plane has `PLANE` words.
#[inline(always)]
pub fn commit<S: Simd, const PLANE: usize>(
    simd: S,
    wanted: Bits<S>,
    states: u16,
    now: &[u64],
    next: &mut [u64],
    index: usize,
) -> Bits<S> {
    let planes = 1..next.len() / PLANE;
    let mut fading = splat(simd, 0);
    for plane in planes.clone() {
        fading |= load(simd, now, plane * PLANE + index);
    }
    let dying = load(simd, now, index) & !wanted;
    let mut changes = overwrite(simd, wanted & !fading, next, index);
    let mut borrow = fading;
    for plane in planes {
        let bits = load(simd, now, plane * PLANE + index);
        let at_start = u64::from((states - 2) >> (plane - 1) & 1).wrapping_neg();
        let left = (bits ^ borrow) | (dying & splat(simd, at_start));
        changes |= overwrite(simd, left, next, plane * PLANE + index);
        borrow &= !bits;
    }
    changes
}

#[inline(always)]
fn overwrite<S: Simd>(simd: S, bits: Bits<S>, rows: &mut [u64], index: usize) -> Bits<S> {
    let changes = bits ^ load(simd, rows, index);
    store::<S>(bits, rows, index);
    changes
}
