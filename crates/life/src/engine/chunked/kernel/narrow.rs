//! Steps a 3D block that is only a few cells wide, under the Moore neighbourhood.
//!
//! Such a block uses few bits of each word. With x and z swapped, a word holds a cell of every layer, and the counts
//! and the rule take a sheet for each column instead of one for each layer.

use std::ops::Range;

use fearless_simd::Simd;

use super::commit::Commit;
use super::halo::Halo;
use crate::engine::circuit::adders::{Square, count_cube, sum_along_x};
use crate::engine::circuit::bits::{Bits, add3, load, rows_per_vector, splat, store};
use crate::engine::circuit::formula::INPUTS;
use crate::engine::circuit::program::{Operands, Program};
use crate::{SIDE, Sheet};

/// A wider block takes longer to swap than to step as it is.
const MAX_WIDTH: usize = 3;

/// Room for a whole vector of halo rows on each side.
const MARGIN: usize = 8;

/// The cells at one x, with their halo. Bit 0 of a word is the layer below those being stepped.
type Column = [u64; SIDE + 2 * MARGIN];

/// Whether these layers of the block are quicker to step here.
#[inline(always)]
pub(super) fn suits(halo: &Halo, layers: &Range<usize>) -> bool {
    let width = usize::from(halo.extent.sides[0]);
    width <= MAX_WIDTH && layers.len() >= 4 * width
}

#[inline(always)]
pub(super) fn step<S: Simd>(
    simd: S,
    halo: &Halo,
    layers: Range<usize>,
    program: &Program,
    operands: &mut Operands,
    commit: &mut Commit<S>,
) {
    let width = usize::from(halo.extent.sides[0]);
    let (rows, lanes) = (halo.extent.stepped_rows::<S>(), rows_per_vector::<S>());
    let mut columns = [[0; SIDE + 2 * MARGIN]; MAX_WIDTH + 2];
    for (padded_x, column) in columns[..width + 2].iter_mut().enumerate() {
        fill_column(simd, halo, &layers, padded_x, column);
    }
    let mut wanted_columns = [Sheet::EMPTY; MAX_WIDTH];
    for (near, wanted) in columns.windows(3).zip(&mut wanted_columns[..width]) {
        for y in (0..rows).step_by(lanes) {
            let count = count_cube::<S>(
                square(simd, &near[0], y),
                square(simd, &near[1], y),
                square(simd, &near[2], y),
            );
            for bit in 0..count.len() {
                store::<S>(count[bit], &mut operands.inputs[bit].0, y);
            }
            store::<S>(
                load(simd, &near[1], MARGIN + y),
                &mut operands.inputs[INPUTS - 1].0,
                y,
            );
        }
        program.run(simd, operands, rows);
        wanted.0.copy_from_slice(&operands.output.0[..SIDE]);
    }
    // The commit masks off the columns past the block's width.
    let wanted = &mut operands.output.0;
    for (bit, z) in (1_u32..).zip(layers) {
        for y in (0..rows).step_by(lanes) {
            let mut cells = load(simd, &wanted_columns[width - 1].0, y) >> bit;
            for column in wanted_columns[..width - 1].iter().rev() {
                cells = (cells << 1) | ((load(simd, &column.0, y) >> bit) & 1);
            }
            store::<S>(cells, wanted, y);
        }
        commit.rows(z, halo.alive(z), wanted);
    }
}

#[inline(always)]
fn square<S: Simd>(simd: S, column: &Column, y: usize) -> Square<S> {
    let y = MARGIN + y;
    sum_along_x::<S>(add3::<S>(
        load(simd, column, y - 1),
        load(simd, column, y),
        load(simd, column, y + 1),
    ))
}

/// Gathers the block's column `padded_x - 1`, so 0 and the width plus 1 are in the halo.
#[inline(always)]
fn fill_column<S: Simd>(
    simd: S,
    halo: &Halo,
    layers: &Range<usize>,
    padded_x: usize,
    column: &mut Column,
) {
    let [width, height, _] = halo.extent.sides.map(usize::from);
    let [last_column, last_row, _] = halo.extent.last_before.map(usize::from);
    let (band_x, x) = match padded_x {
        0 => (0, last_column),
        _ if padded_x > width => (2, 0),
        _ => (1, padded_x - 1),
    };
    let north = halo.pile(band_x, layers);
    let y = last_row.saturating_sub(rows_per_vector::<S>() - 1);
    store::<S>(
        gather(simd, north, x, y),
        column,
        MARGIN - 1 - (last_row - y),
    );
    let middle = halo.pile(band_x + 3, layers);
    for y in (0..height).step_by(rows_per_vector::<S>()) {
        store::<S>(gather(simd, middle, x, y), column, MARGIN + y);
    }
    let south = halo.pile(band_x + 6, layers);
    store::<S>(gather(simd, south, x, 0), column, MARGIN + height);
}

/// For the rows from `y`, a bit from each sheet at column `x`.
#[inline(always)]
fn gather<S: Simd>(
    simd: S,
    (below, sheets, above): (&Sheet, &[Sheet], &Sheet),
    x: usize,
    y: usize,
) -> Bits<S> {
    let (x, one) = (x as u32, splat(simd, 1));
    let mut cells = load(simd, &above.0, y) >> x;
    for sheet in sheets.iter().rev() {
        cells = (cells << 1) | ((load(simd, &sheet.0, y) >> x) & one);
    }
    (cells << 1) | ((load(simd, &below.0, y) >> x) & one)
}
