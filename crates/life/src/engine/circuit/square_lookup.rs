//! Looks up a non-totalistic rule with byte shuffles, at a cost that does not depend on the rule.
//!
//! The rule's 512 outcomes are 64 bytes. A cell's northern and middle rows pick a byte, and its southern row picks a
//! bit of that byte. One shuffle serves one cell in each byte of a vector, so a vector takes eight rounds.

use fearless_simd::prelude::*;

use super::bits::{Bits, rows_per_vector, select, splat};
use crate::NonTotalistic;
use crate::rule::square_of;

type ByteLanes<S> = <S as Simd>::u8s;

/// A 1 in every byte of a word.
const EACH_BYTE: u64 = u64::MAX / 0xff;

#[derive(Clone)]
#[repr(align(64))]
pub struct SquareLookup {
    outcomes: [u8; 64],
    /// The outcomes in four quarters, each repeated to fill 32 bytes, for shuffles that reach only 16 bytes.
    quarters: [[u8; 32]; 4],
}

impl SquareLookup {
    pub fn new(rule: &NonTotalistic) -> Self {
        let outcome = |rows: usize| {
            let is_alive = |[x, y, _]: [i64; 3]| rows >> (3 * y + x + 4) & 1 == 1;
            u8::from(rule.lives(square_of(is_alive)))
        };
        let outcomes: [u8; 64] = std::array::from_fn(|upper| {
            (0..8).fold(0, |byte, south| byte | outcome(upper | south << 6) << south)
        });
        Self {
            outcomes,
            quarters: [0, 16, 32, 48]
                .map(|first| std::array::from_fn(|at| outcomes[first + at % 16])),
        }
    }

    /// Returns the cells that would be alive next if none were fading. `west` has each cell's three western
    /// neighbours, from north to south, and `east` its eastern ones.
    #[inline(always)]
    pub fn next<S: Simd>(&self, simd: S, west: [Bits<S>; 3], east: [Bits<S>; 3]) -> Bits<S> {
        // The three cells of a row must lie in one word, so the last two cells of a byte read them from `east`.
        let rounds = [
            self.round(simd, west, 0, 0),
            self.round(simd, west, 1, 1),
            self.round(simd, west, 2, 2),
            self.round(simd, west, 3, 3),
            self.round(simd, west, 4, 4),
            self.round(simd, west, 5, 5),
            self.round(simd, east, 4, 6),
            self.round(simd, east, 5, 7),
        ];
        let mut next = ByteLanes::<S>::splat(simd, 0);
        for cells in rounds {
            next |= cells;
        }
        next.bitcast()
    }

    /// Decides bit `cell` of every byte, from bits `first` to `first + 2` of that byte in each row.
    #[inline(always)]
    fn round<S: Simd>(
        &self,
        simd: S,
        [north, middle, south]: [Bits<S>; 3],
        first: u32,
        cell: u32,
    ) -> ByteLanes<S> {
        let middle = if first <= 3 {
            middle << (3 - first)
        } else {
            middle >> (first - 3)
        };
        let upper = select::<S>(splat(simd, 7 * EACH_BYTE), north >> first, middle);
        let south = south >> first;
        let bit_of_row: ByteLanes<S> = splat(simd, 0x8040_2010_0804_0201).bitcast();
        let (outcomes, bit) = if rows_per_vector::<S>() == 8 {
            // AVX-512 shuffles across the whole vector, and ignores the two highest bits of an index.
            let outcomes = ByteLanes::<S>::from_slice(simd, &self.outcomes[..ByteLanes::<S>::LEN]);
            (
                outcomes.swizzle_dyn(upper.bitcast::<ByteLanes<S>>()),
                bit_of_row.swizzle_dyn(south.bitcast::<ByteLanes<S>>()),
            )
        } else {
            let south: ByteLanes<S> = (south & (7 * EACH_BYTE)).bitcast();
            (
                self.by_quarters(simd, upper),
                bit_of_row.swizzle_dyn_within_blocks(south),
            )
        };
        let none = ByteLanes::<S>::splat(simd, 0);
        let is_dead = (outcomes & bit).simd_eq(none);
        is_dead.select(none, ByteLanes::<S>::splat(simd, 1 << cell))
    }

    #[inline(always)]
    fn by_quarters<S: Simd>(&self, simd: S, upper: Bits<S>) -> ByteLanes<S> {
        let within: ByteLanes<S> = (upper & (15 * EACH_BYTE)).bitcast();
        let mut found = [within; 4];
        for (found, quarter) in found.iter_mut().zip(&self.quarters) {
            let quarter = ByteLanes::<S>::from_slice(simd, &quarter[..ByteLanes::<S>::LEN.min(32)]);
            *found = quarter.swizzle_dyn_within_blocks(within);
        }
        let is_odd = (upper << 3).bitcast::<S::i8s>().simd_lt(0);
        let is_late = (upper << 2).bitcast::<S::i8s>().simd_lt(0);
        is_late.select(
            is_odd.select(found[3], found[2]),
            is_odd.select(found[1], found[0]),
        )
    }
}
