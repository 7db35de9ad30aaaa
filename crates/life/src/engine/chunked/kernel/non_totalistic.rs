//! Steps a 2D block under a non-totalistic rule.
//!
//! Gates cost more than adders, so the gates run only on the vectors that begin at an awake row.

use fearless_simd::Simd;

use super::changes::Changes;
use super::commit::RowWriter;
use super::halo::{Halo, HaloLayer, first_rows};
use crate::engine::circuit::bits::{
    Bits, following, load, preceding, rows_per_vector, select, store,
};
use crate::engine::circuit::features;
use crate::engine::circuit::gates::{Gates, Registers, WORDS};
use crate::{SIDE, Sheet};

#[inline(always)]
pub(super) fn step_two_states<S: Simd>(
    simd: S,
    halo: &Halo,
    gates: &Gates,
    registers: &mut Registers,
    back: &mut Sheet,
) -> Changes {
    let mut writer = RowWriter::new(simd, halo, back);
    for_each_vector(
        simd,
        halo,
        gates,
        registers,
        #[inline(always)]
        |y, wanted| writer.write(y, wanted),
    );
    writer.changes()
}

/// Returns the cells that would be alive next if none were fading.
#[inline(always)]
pub(super) fn wanted<S: Simd>(
    simd: S,
    halo: &Halo,
    gates: &Gates,
    registers: &mut Registers,
) -> Sheet {
    let mut sheet = Sheet::EMPTY;
    for_each_vector(
        simd,
        &Halo {
            awake_rows: u64::MAX,
            ..*halo
        },
        gates,
        registers,
        #[inline(always)]
        |y, wanted| store::<S>(wanted, &mut sheet.0, y),
    );
    sheet
}

/// Calls `take` with vectors of next cells that cover the awake rows, each with the index of its first row.
#[inline(always)]
fn for_each_vector<S: Simd>(
    simd: S,
    halo: &Halo,
    gates: &Gates,
    registers: &mut Registers,
    mut take: impl FnMut(usize, Bits<S>),
) {
    let lanes = rows_per_vector::<S>();
    let layer = halo.layer(1);
    let mut rows = halo.awake_rows & u64::MAX >> (SIDE - layer.rows());
    while rows != 0 {
        let mut starts = [0; WORDS];
        let mut count = 0;
        while rows != 0 && count < WORDS / lanes {
            let y = (rows.trailing_zeros() as usize).min(SIDE - lanes);
            feed(simd, &layer, y, registers, count * lanes);
            rows &= u64::MAX.unbounded_shl((y + lanes) as u32);
            starts[count] = y;
            count += 1;
        }
        if count * lanes <= WORDS / 2 {
            gates.run::<S, { WORDS / 2 }>(simd, registers);
        } else {
            gates.run::<S, WORDS>(simd, registers);
        }
        for (index, &y) in starts[..count].iter().enumerate() {
            take(y, load(simd, gates.output(registers, 0), index * lanes));
        }
    }
}

/// Loads the 3x3 neighbourhoods of the rows from `y` into the gates' input registers, starting at `word`.
#[inline(always)]
fn feed<S: Simd>(simd: S, layer: &HaloLayer, y: usize, registers: &mut Registers, word: usize) {
    let end = y + rows_per_vector::<S>();
    let middle = layer.rows_from(simd, y);
    let before = layer.row_before(simd, y);
    let is_last = end >= layer.rows();
    let after = if is_last {
        layer.south_row(simd)
    } else {
        layer.row_before(simd, end + 1)
    };
    let mut square = [middle[0]; 9];
    for x in 0..3 {
        let mut below = following::<S>(middle[x], after[x]);
        if end > layer.rows() {
            below = select::<S>(load(simd, first_rows(layer.rows() - 1), y), below, after[x]);
        }
        square[8 - x] = preceding::<S>(before[x], middle[x]);
        square[5 - x] = middle[x];
        square[2 - x] = below;
    }
    features::feed::<S>(square, registers, word);
}
