//! Steps a 2D block under a non-totalistic rule.
//!
//! A lookup costs more than adders, so it runs only on the vectors that begin at an awake row.

use fearless_simd::Simd;

use super::changes::Changes;
use super::commit::RowWriter;
use super::halo::{Halo, HaloLayer, first_rows};
use crate::engine::circuit::SquareLookup;
use crate::engine::circuit::bits::{
    Bits, following, load, preceding, rows_per_vector, select, store,
};
use crate::{SIDE, Sheet};

#[inline(always)]
pub(super) fn step_two_states<S: Simd>(
    simd: S,
    halo: &Halo,
    lookup: &SquareLookup,
    back: &mut Sheet,
) -> Changes {
    match halo.with_whole_sheets() {
        Some(whole) => step_awake_rows(simd, &whole, lookup, back),
        None => step_awake_rows(simd, halo, lookup, back),
    }
}

#[inline(always)]
fn step_awake_rows<S: Simd>(
    simd: S,
    halo: &Halo,
    lookup: &SquareLookup,
    back: &mut Sheet,
) -> Changes {
    let lanes = rows_per_vector::<S>();
    let layer = halo.layer(1);
    let mut writer = RowWriter::new(simd, halo, back);
    let mut rows = halo.awake_rows & u64::MAX >> (SIDE - layer.rows());
    while rows != 0 {
        let y = (rows.trailing_zeros() as usize).min(SIDE - lanes);
        writer.write(y, next_rows(simd, halo, &layer, y, lookup));
        rows &= u64::MAX.unbounded_shl((y + lanes) as u32);
    }
    writer.changes()
}

/// Returns the cells that would be alive next if none were fading.
#[inline(always)]
pub(super) fn wanted<S: Simd>(simd: S, halo: &Halo, lookup: &SquareLookup) -> Sheet {
    let layer = halo.layer(1);
    let mut sheet = Sheet::EMPTY;
    for y in (0..layer.rows()).step_by(rows_per_vector::<S>()) {
        store::<S>(next_rows(simd, halo, &layer, y, lookup), &mut sheet.0, y);
    }
    sheet
}

#[inline(always)]
fn next_rows<S: Simd>(
    simd: S,
    halo: &Halo,
    layer: &HaloLayer,
    y: usize,
    lookup: &SquareLookup,
) -> Bits<S> {
    let end = y + rows_per_vector::<S>();
    let middle = layer.rows_from(simd, y);
    let before = layer.row_before(simd, y);
    let after = if end >= layer.rows() {
        layer.south_row(simd)
    } else {
        layer.row_before(simd, end + 1)
    };
    let mut columns = [middle; 2];
    for (column, x) in columns.iter_mut().zip([0, 2]) {
        let mut below = following::<S>(middle[x], after[x]);
        if end > layer.rows() {
            below = select::<S>(load(simd, first_rows(layer.rows() - 1), y), below, after[x]);
        }
        *column = [preceding::<S>(before[x], middle[x]), middle[x], below];
    }
    let [mut west, east] = columns;
    let width = u32::from(halo.extent.sides[0]);
    if width < SIDE as u32 {
        // The lookup reads a whole row of three from `west`, which in a short block lacks the halo's last column.
        for (west, east) in west.iter_mut().zip(east) {
            *west |= (east & 1 << (width - 1)) << 2;
        }
    }
    lookup.next(simd, west, east)
}
