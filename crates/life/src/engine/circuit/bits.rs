//! Logic on whole vectors of cells.

use fearless_simd::prelude::*;

use crate::engine::x86::ternary;

/// A vector with one bit for each cell of a few consecutive rows.
pub type Bits<S> = <S as Simd>::u64s;

/// A bit-sliced number for each cell, lowest bit first.
pub type Count<S> = [Bits<S>; 5];

#[inline(always)]
pub fn rows_per_vector<S: Simd>() -> usize {
    Bits::<S>::LEN
}

#[inline(always)]
pub fn splat<S: Simd>(simd: S, row: u64) -> Bits<S> {
    Bits::<S>::splat(simd, row)
}

#[inline(always)]
pub fn load<S: Simd>(simd: S, rows: &[u64], first: usize) -> Bits<S> {
    Bits::<S>::from_slice(simd, &rows[first..first + Bits::<S>::LEN])
}

#[inline(always)]
pub fn store<S: Simd>(bits: Bits<S>, rows: &mut [u64], first: usize) {
    bits.store_slice(&mut rows[first..first + Bits::<S>::LEN]);
}

/// Shifts `rows` so that each lane holds the row before its own.
#[inline(always)]
pub fn preceding<S: Simd>(before: Bits<S>, rows: Bits<S>) -> Bits<S> {
    match Bits::<S>::LEN {
        2 => before.slide::<1>(rows),
        4 => before.slide::<3>(rows),
        8 => before.slide::<7>(rows),
        _ => unreachable!("vectors are 128 to 512 bits wide"),
    }
}

/// Shifts `rows` so that each lane holds the row after its own.
#[inline(always)]
pub fn following<S: Simd>(rows: Bits<S>, after: Bits<S>) -> Bits<S> {
    rows.slide::<1>(after)
}

#[inline(always)]
pub fn select<S: Simd>(condition: Bits<S>, set: Bits<S>, clear: Bits<S>) -> Bits<S> {
    ternary::<S, 0xCA>(condition, set, clear).unwrap_or((condition & (set ^ clear)) ^ clear)
}

/// The sum and carry of two bits.
#[inline(always)]
pub fn add2<S: Simd>(a: Bits<S>, b: Bits<S>) -> [Bits<S>; 2] {
    [a ^ b, a & b]
}

/// The sum and carry of three bits.
#[inline(always)]
pub fn add3<S: Simd>(a: Bits<S>, b: Bits<S>, c: Bits<S>) -> [Bits<S>; 2] {
    // A ternary instruction overwrites an operand. Taking the carry from the sum saves a copy of `a`.
    if let Some(sum) = ternary::<S, 0x96>(a, b, c)
        && let Some(carry) = ternary::<S, 0xD4>(b, c, sum)
    {
        return [sum, carry];
    }
    let odd = a ^ b;
    [odd ^ c, (odd & c) | (a & b)]
}

#[inline(always)]
pub fn any<S: Simd>(bits: Bits<S>) -> bool {
    bits.simd_eq(0).any_false()
}

/// A bit for each row that holds a cell.
#[inline(always)]
pub fn filled_rows<S: Simd>(bits: Bits<S>) -> u64 {
    bits.simd_eq(0).to_bitmask() ^ ((1 << Bits::<S>::LEN) - 1)
}
