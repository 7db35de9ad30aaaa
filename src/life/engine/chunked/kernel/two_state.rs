//! Steps a 2D block under a two-state Moore rule, from its first awake row to its last.
//!
//! Old soups and lone gliders change in only a few rows of a block.

use fearless_simd::Simd;

use super::bits::{any, filled_rows, load, rows_per_vector, splat, store};
use super::changes::Changes;
use super::decide::Decide;
use super::halo::{Halo, first_rows};
use super::moore::Squares;
use crate::life::{SIDE, Sheet};

#[inline(always)]
pub(super) fn step<S: Simd>(simd: S, halo: &Halo, rule: &impl Decide, back: &mut Sheet) -> Changes {
    match halo.with_whole_sheets() {
        Some(whole) => step_rows(simd, &whole, rule, back),
        None => step_rows(simd, halo, rule, back),
    }
}

#[inline(always)]
fn step_rows<S: Simd>(simd: S, halo: &Halo, rule: &impl Decide, back: &mut Sheet) -> Changes {
    let [width, height, _] = halo.extent.sides.map(usize::from);
    let columns_inside = splat(simd, u64::MAX >> (SIDE - width));
    let rows_inside = first_rows(height);
    // Masking with this rounds a row down to its vector, and lets the compiler drop the bounds checks.
    let vector_mask = SIDE - rows_per_vector::<S>();
    let first = halo.awake_rows.trailing_zeros() as usize & vector_mask;
    let end = height.min(SIDE - halo.awake_rows.leading_zeros() as usize);

    let alive = halo.alive(0);
    let mut squares = Squares::new(simd, halo.layer(1), first);
    let mut changed = splat(simd, 0);
    let mut changed_rows = 0;
    for y in (first..end).step_by(rows_per_vector::<S>()) {
        let y = y & vector_mask;
        let wanted = rule.decide::<S, 9>(simd, squares.next_count(y), load(simd, &alive.0, y));
        let next = if height == SIDE {
            wanted
        } else {
            wanted & load(simd, rows_inside, y)
        } & columns_inside;
        let difference = next ^ load(simd, &back.0, y);
        store::<S>(next, &mut back.0, y);
        changed |= difference;
        changed_rows |= filled_rows::<S>(difference) << y;
    }
    let [west, east] = [
        any::<S>(changed & 1),
        any::<S>(changed & 1u64 << (width - 1)),
    ];
    let [north, south] = [changed_rows & 1 == 1, changed_rows >> (height - 1) == 1];
    Changes::in_rows(changed_rows, [west, east, north, south, false, false])
}
