//! Steps a 2D block under a two-state rule, from its first awake row to its last.
//!
//! Old soups and lone gliders change in only a few rows of a block.

use fearless_simd::Simd;

use super::changes::Changes;
use super::halo::{Halo, first_rows};
use super::moore_2d::Squares;
use crate::engine::circuit::bits::{
    Bits, filled_rows, highest_bits, load, rows_per_vector, splat, store,
};
use crate::engine::circuit::multiplexer::Decide;
use crate::{SIDE, Sheet};

#[inline(always)]
pub(super) fn step<S: Simd>(simd: S, halo: &Halo, rule: &impl Decide, back: &mut Sheet) -> Changes {
    match halo.with_whole_sheets() {
        Some(whole) => step_rows(simd, &whole, rule, back),
        None => step_rows(simd, halo, rule, back),
    }
}

#[inline(always)]
fn step_rows<S: Simd>(simd: S, halo: &Halo, rule: &impl Decide, back: &mut Sheet) -> Changes {
    let height = usize::from(halo.extent.sides[1]);
    // The mask rounds a row down to the start of its vector, and lets the compiler drop the bounds checks.
    let vector_mask = SIDE - rows_per_vector::<S>();
    let first = halo.awake_rows.trailing_zeros() as usize & vector_mask;
    let end = height.min(SIDE - halo.awake_rows.leading_zeros() as usize);

    let alive = halo.alive(0);
    let mut squares = Squares::new(simd, halo.layer(1), first);
    let mut writer = RowWriter::new(simd, halo, back);
    for y in (first..end).step_by(rows_per_vector::<S>()) {
        let y = y & vector_mask;
        writer.write(
            y,
            rule.decide::<S, 9>(simd, squares.next_count(y), load(simd, &alive.0, y)),
        );
    }
    writer.changes()
}

/// Writes vectors of rows over the cells of two generations ago, and records which rows differ.
pub(super) struct RowWriter<'a, S: Simd> {
    simd: S,
    back: &'a mut Sheet,
    width: usize,
    height: usize,
    changed_rows: [u64; 3],
}

impl<'a, S: Simd> RowWriter<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, halo: &Halo, back: &'a mut Sheet) -> Self {
        Self {
            simd,
            back,
            width: halo.extent.sides[0].into(),
            height: halo.extent.sides[1].into(),
            changed_rows: [0; 3],
        }
    }

    #[inline(always)]
    pub fn write(&mut self, y: usize, wanted: Bits<S>) {
        let simd = self.simd;
        let mut next = wanted & splat(simd, u64::MAX >> (SIDE - self.width));
        if self.height < SIDE {
            next &= load(simd, first_rows(self.height), y);
        }
        let difference = next ^ load(simd, &self.back.0, y);
        store::<S>(next, &mut self.back.0, y);
        let [west, any, east] = &mut self.changed_rows;
        *west |= highest_bits::<S>(difference << (SIDE - 1) as u32) << y;
        *any |= filled_rows::<S>(difference) << y;
        *east |= highest_bits::<S>(difference << (SIDE - self.width) as u32) << y;
    }

    #[inline(always)]
    pub fn changes(&self) -> Changes {
        Changes::in_rows(self.changed_rows, self.height)
    }
}
