//! A window's running sums, from which a few terms give each cell's count.

use std::num::Wrapping;
use std::ops::{Add, Mul, Sub};

use fearless_simd::prelude::*;
use fearless_simd::u8x64;

use super::terms::{Terms, X};
use crate::engine::tiled::window::Window;
use crate::{ALIVE, Position, RangeRule, SIDE};

/// A wrapping integer for running sums. The sums overflow, but their differences are still right if a count fits.
pub trait Count:
    Copy + Default + Ord + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self>
{
    fn of(number: i32) -> Self;
}

impl Count for Wrapping<u8> {
    #[inline(always)]
    fn of(number: i32) -> Self {
        Self(number as u8)
    }
}

impl Count for Wrapping<u16> {
    #[inline(always)]
    fn of(number: i32) -> Self {
        Self(number as u16)
    }
}

impl Count for Wrapping<u32> {
    #[inline(always)]
    fn of(number: i32) -> Self {
        Self(number as u32)
    }
}

/// A row's counts. They are aligned because they pass through the stack, where a vector across two
/// cache lines is slow to read back.
#[repr(align(64))]
pub(super) struct Counts<N>(pub [N; SIDE]);

pub(super) struct Sums<N> {
    values: Vec<N>,
    /// How far each term lies from a cell's index, modulo 2³².
    differences: Vec<[u32; 2]>,
    weighted: Vec<(u32, i32)>,
}

impl<N: Count> Sums<N> {
    #[inline(always)]
    pub fn new<S: Simd>(simd: S, rule: &RangeRule, terms: &Terms, window: &Window) -> Self {
        let lead = window.distance(terms.lead());
        let mut values = vec![N::default(); lead as usize + window.states.len()];
        let cells = &mut values[lead as usize..];
        let mut chain = terms.chain;
        match (rule.state_weights(), chain) {
            (None, &[X, ref rest @ ..]) => {
                count_along(simd, &window.states, cells);
                chain = rest;
            }
            (None, _) => {
                for (value, &state) in cells.iter_mut().zip(&window.states) {
                    *value = N::of((state == ALIVE).into());
                }
            }
            (Some(weights), _) => {
                for (value, &state) in cells.iter_mut().zip(&window.states) {
                    *value = N::of(weights[usize::from(state)].into());
                }
            }
        }
        for &direction in chain {
            accumulate(&mut values, window.distance(direction) as usize);
        }
        let placed = |offset: Position| (lead + window.distance(offset)) as u32;
        let differences = terms.differences.iter().map(|pair| pair.map(placed));
        let weighted = terms.weighted.iter();
        Self {
            values,
            differences: differences.collect(),
            weighted: weighted
                .map(|&(offset, weight)| (placed(offset), weight))
                .collect(),
        }
    }

    #[inline(always)]
    pub fn counts(&self, index: usize) -> Counts<N> {
        // The loops use `get`, since a possible panic would keep the counts out of registers.
        let values = &self.values[..];
        let row = |distance: u32| {
            // A 32-bit index cannot overflow when the row's length is added, which saves a check.
            let first = (index as u32).wrapping_add(distance) as usize;
            values.get(first..first + SIDE)
        };
        let mut counts = Counts([N::default(); SIDE]);
        for &[added, subtracted] in &self.differences {
            let (Some(added), Some(subtracted)) = (row(added), row(subtracted)) else {
                break;
            };
            for x in 0..SIDE {
                counts.0[x] = counts.0[x] + added[x] - subtracted[x];
            }
        }
        for &(distance, weight) in &self.weighted {
            let Some(values) = row(distance) else {
                break;
            };
            // SIMD has no quick way to multiply bytes, so a weight of 1 has its own loop.
            if weight == 1 {
                for (count, &value) in counts.0.iter_mut().zip(values) {
                    *count = *count + value;
                }
            } else {
                for (count, &value) in counts.0.iter_mut().zip(values) {
                    *count = *count + value * N::of(weight);
                }
            }
        }
        counts
    }
}

/// Writes the running count of the live cells along x.
#[inline(always)]
fn count_along<S: Simd, N: Count>(simd: S, states: &[u8], counts: &mut [N]) {
    let zero = u8x64::splat(simd, 0);
    let rows = states.as_chunks::<SIDE>().0;
    let mut before = N::default();
    for (states, counts) in rows.iter().zip(counts.as_chunks_mut::<SIDE>().0) {
        let is_alive = u8x64::from_slice(simd, states).simd_eq(ALIVE);
        let alive = is_alive.to_bitmask();
        if alive == 0 {
            *counts = [before; SIDE];
            continue;
        }
        // Each step doubles the number of cells in every sum.
        let mut sums = is_alive.select(u8x64::splat(simd, 1), zero);
        sums += zero.slide::<{ SIDE - 1 }>(sums);
        sums += zero.slide::<{ SIDE - 2 }>(sums);
        sums += zero.slide::<{ SIDE - 4 }>(sums);
        sums += zero.slide::<{ SIDE - 8 }>(sums);
        sums += zero.slide::<{ SIDE - 16 }>(sums);
        sums += zero.slide::<{ SIDE - 32 }>(sums);
        let sums: [u8; SIDE] = sums.into();
        for x in 0..SIDE {
            counts[x] = before + N::of(sums[x].into());
        }
        before = before + N::of(alive.count_ones() as i32);
    }
}

/// Replaces `values` with their running sums, at a stride of `step`.
#[inline(always)]
fn accumulate<N: Count>(values: &mut [N], step: usize) {
    if step == 1 {
        let mut sum = N::default();
        for value in values {
            sum = sum + *value;
            *value = sum;
        }
        return;
    }
    let mut strides = values.chunks_mut(step);
    let mut before = strides.next().unwrap_or_default();
    for stride in strides {
        // A stride is too short for the compiler to choose its widest vectors by itself.
        let (rows, rest) = stride.as_chunks_mut::<SIDE>();
        let (rows_before, rest_before) = before.split_at(rows.len() * SIDE);
        for (row, earlier) in rows.iter_mut().zip(rows_before.as_chunks::<SIDE>().0) {
            for x in 0..SIDE {
                row[x] = row[x] + earlier[x];
            }
        }
        for (value, &earlier) in rest.iter_mut().zip(rest_before) {
            *value = *value + earlier;
        }
        before = stride;
    }
}
