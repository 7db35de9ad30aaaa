//! A window's running sums, from which a few terms give each cell's count.

use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64, u16x32, u32x16};

use super::terms::{Terms, X, Y};
use crate::engine::tiled::strips::{Buffer, Strips};
use crate::engine::tiled::window::Window;
use crate::{Position, SIDE};

/// An integer for running sums. The sums wrap, but their differences are still right if a count fits.
pub(super) trait Count: Pod {
    fn of(number: i32) -> Self;

    fn plus(self, other: Self) -> Self;

    /// Writes `bytes + each + row` to `sums`.
    fn add_row<S: Simd>(bytes: u8x64<S>, each: Self, row: &[Self; SIDE], sums: &mut [Self; SIDE]);
}

macro_rules! impl_count {
    ($type:ty, $vector:ident, |$bytes:ident| $widened:expr) => {
        impl Count for $type {
            #[inline(always)]
            fn of(number: i32) -> Self {
                number as Self
            }

            #[inline(always)]
            fn plus(self, other: Self) -> Self {
                self.wrapping_add(other)
            }

            #[inline(always)]
            fn add_row<S: Simd>(
                $bytes: u8x64<S>,
                each: Self,
                row: &[Self; SIDE],
                sums: &mut [Self; SIDE],
            ) {
                let length = $vector::<S>::LEN;
                for (part, &widened) in $widened.iter().enumerate() {
                    let row: $vector<S> = load($bytes.simd, row, part);
                    (widened + each + row).store_slice(&mut sums[part * length..][..length]);
                }
            }
        }
    };
}
impl_count!(u8, u8x64, |bytes| [bytes]);
impl_count!(u16, u16x32, |bytes| <[_; 2]>::from(bytes.widen()));
impl_count!(u32, u32x16, |bytes| {
    let (low, high) = bytes.widen();
    let [(a, b), (c, d)] = [low.widen(), high.widen()];
    [a, b, c, d]
});

/// A sum for each cell of a window, row after row in one flat array.
#[derive(Clone, Copy)]
pub(super) struct Sums<'a, N> {
    pub values: &'a [N],
    /// The distance in the array between two rows.
    pub width: usize,
    /// The number of zeros before the first cell, which the terms can reach back into.
    pub lead: usize,
    /// The number of rows in a layer.
    pub height: usize,
    /// How far each term lies from a cell's index, modulo 2³².
    pub differences: &'a [[u32; 2]],
    /// The distance and the weight of each other term.
    pub weighted: &'a [[u32; 2]],
}

impl<'a, N: Count> Sums<'a, N> {
    #[inline(always)]
    pub fn new<S: Simd>(
        simd: S,
        terms: &'a Terms,
        state_weights: Option<&[u8]>,
        window: &Window,
        [values, placed]: &'a mut [Buffer; 2],
    ) -> Self {
        let [_, height, depth] = window.sides;
        let width = window.cells.count * SIDE;
        let mut sums = Self {
            values: &[],
            width,
            lead: 0,
            height,
            differences: &[],
            weighted: &[],
        };
        sums.lead = sums.distance(terms.lead).next_multiple_of(SIDE);
        let length = sums.lead + width * height * depth;
        // The last row's counts may read past its end.
        let values = values.lend(length + SIDE);
        let used = &mut values[..length];
        used[..sums.lead].fill(N::zeroed());
        let mut chain = terms.chain;
        match (state_weights, chain) {
            (None, &[X, Y, ref rest @ ..]) => {
                count_in_rectangles(simd, window, used, sums.lead);
                chain = rest;
            }
            _ => weigh(simd, window, state_weights, &mut used[sums.lead..]),
        }
        for &direction in chain {
            accumulate(used, sums.distance(direction));
        }
        let placed = placed.lend(terms.differences.len() + terms.weighted.len());
        let (differences, weighted) = placed.split_at_mut(terms.differences.len());
        for (placed, pair) in differences.iter_mut().zip(&terms.differences) {
            *placed = pair.map(|offset| sums.distance(offset) as u32);
        }
        for (placed, &(offset, weight)) in weighted.iter_mut().zip(&terms.weighted) {
            *placed = [sums.distance(offset) as u32, weight as u32];
        }
        Self {
            values,
            differences,
            weighted,
            ..sums
        }
    }

    #[inline(always)]
    pub fn index(&self, row: usize, x: usize) -> usize {
        self.lead + row * self.width + x
    }

    /// The distance in the array between two cells that are this offset apart. A negative distance wraps.
    #[inline(always)]
    fn distance(&self, [x, y, z]: Position) -> usize {
        (x + (y + z * self.height as i64) * self.width as i64) as usize
    }

    /// The counts of the 64 cells from `index` on.
    #[inline(always)]
    pub fn counts<S: Simd, V: SimdBase<S, Element = N>, const PARTS: usize>(
        &self,
        simd: S,
        index: usize,
    ) -> [V; PARTS] {
        // The loops use `get`, since a possible panic would keep the counts out of registers.
        let row = |distance: u32| {
            // A 32-bit index cannot overflow when the row's length is added, which saves a check.
            let first = (index as u32).wrapping_add(distance) as usize;
            self.values.get(first..first + SIDE)
        };
        let mut counts = [V::splat(simd, N::zeroed()); PARTS];
        for &[added, subtracted] in self.differences {
            let (Some(added), Some(subtracted)) = (row(added), row(subtracted)) else {
                break;
            };
            for (part, counts) in counts.iter_mut().enumerate() {
                *counts += load::<S, V>(simd, added, part) - load::<S, V>(simd, subtracted, part);
            }
        }
        for &[distance, weight] in self.weighted {
            let Some(values) = row(distance) else {
                break;
            };
            for (part, counts) in counts.iter_mut().enumerate() {
                let values = load::<S, V>(simd, values, part);
                // SIMD has no quick way to multiply bytes, so a weight of 1 is only added.
                *counts += if weight == 1 {
                    values
                } else {
                    values * N::of(weight as i32)
                };
            }
        }
        counts
    }
}

#[inline(always)]
fn load<S: Simd, V: SimdBase<S>>(simd: S, row: &[V::Element], part: usize) -> V {
    V::from_slice(simd, &row[part * V::LEN..][..V::LEN])
}

/// A byte for each cell of a row, which is 1 if the cell is set.
#[inline(always)]
fn spread<S: Simd>(simd: S, cells: u64) -> u8x64<S> {
    mask8x64::from_bitmask(simd, cells).select(u8x64::splat(simd, 1), u8x64::splat(simd, 0))
}

/// Writes the weight of each cell.
#[inline(always)]
fn weigh<S: Simd, N: Count>(simd: S, window: &Window, weights: Option<&[u8]>, values: &mut [N]) {
    let cells = &window.cells;
    let rows = values
        .as_chunks_mut::<SIDE>()
        .0
        .chunks_exact_mut(cells.count);
    for (row, values) in rows.enumerate() {
        for (strip, values) in values.iter_mut().enumerate() {
            let bytes: [u8; SIDE] = match weights {
                None => spread(simd, cells.words[cells.start(strip, 0) + row]).into(),
                Some(weights) => {
                    (*window.states(simd, strip, row)).map(|it| weights[usize::from(it)])
                }
            };
            for x in 0..SIDE {
                values[x] = N::of(bytes[x].into());
            }
        }
    }
}

/// Writes the running sums of the live cells along x and then y, in one pass. `lead` is at least a row.
#[inline(always)]
fn count_in_rectangles<S: Simd, N: Count>(simd: S, window: &Window, values: &mut [N], lead: usize) {
    let Strips {
        count,
        planes,
        stride,
        ..
    } = window.cells;
    let words = &window.cells.words[window.cells.start(0, 0)..];
    let values = values.as_chunks_mut::<SIDE>().0;
    let zero = u8x64::splat(simd, 0);
    let mut before = N::zeroed();
    let [mut strip, mut row] = [0, 0];
    for index in lead / SIDE..values.len() {
        let alive = words[strip * planes * stride + row];
        // Each step doubles the number of cells in every sum.
        let mut sums = zero;
        if alive != 0 {
            sums = spread(simd, alive);
            sums += zero.slide::<{ SIDE - 1 }>(sums);
            sums += zero.slide::<{ SIDE - 2 }>(sums);
            sums += zero.slide::<{ SIDE - 4 }>(sums);
            sums += zero.slide::<{ SIDE - 8 }>(sums);
            sums += zero.slide::<{ SIDE - 16 }>(sums);
            sums += zero.slide::<{ SIDE - 32 }>(sums);
        }
        let (earlier, later) = values.split_at_mut(index);
        N::add_row(sums, before, &earlier[index - count], &mut later[0]);
        before = before.plus(N::of(alive.count_ones() as i32));
        strip += 1;
        if strip == count {
            [strip, row] = [0, row + 1];
        }
    }
}

/// Replaces `values` with their running sums, at a stride of `step`.
#[inline(always)]
fn accumulate<N: Count>(values: &mut [N], step: usize) {
    if step < SIDE - 1 {
        for index in step..values.len() {
            values[index] = values[index].plus(values[index - step]);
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
                row[x] = row[x].plus(earlier[x]);
            }
        }
        for (value, &earlier) in rest.iter_mut().zip(rest_before) {
            *value = value.plus(earlier);
        }
        before = stride;
    }
}
