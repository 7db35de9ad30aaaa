//! Steps a 3D block that is only a few cells wide, under the Moore neighbourhood.
//!
//! Such a block uses few bits of each word. With x and z swapped, a word holds a cell of every layer, and the counts
//! and the rule take a sheet for each column instead of one for each layer.

use std::ops::Range;
use std::slice::from_ref;

use fearless_simd::Simd;

use super::commit::Commit;
use super::halo::{Halo, MARGIN, for_each_vector};
use crate::engine::circuit::adders::{Square, count_cube, sum_along_x};
use crate::engine::circuit::bits::{add3, load, rows_per_vector, splat, store};
use crate::engine::circuit::program::{Operands, Program};
use crate::{SIDE, Sheet};

/// A wider block takes longer to swap than to step as it is.
const MAX_WIDTH: usize = 3;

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
            operands.put(simd, count, &near[1][MARGIN + y..], y);
        }
        program.run(simd, operands, rows);
        wanted.0.copy_from_slice(&operands.output.0[..SIDE]);
    }
    // The commit masks off the columns past the block's width.
    let wanted = &mut operands.output.0;
    let (others, last) = (&wanted_columns[..width - 1], &wanted_columns[width - 1]);
    for (bit, z) in (1_u32..).zip(layers) {
        for_each_vector::<S>(
            rows,
            #[inline(always)]
            |y| {
                store::<S>(load(simd, &last.0, y) >> bit, wanted, y);
            },
        );
        for column in others.iter().rev() {
            for y in (0..rows).step_by(lanes) {
                let cells = (load(simd, &column.0, y) >> bit) & 1;
                store::<S>((load(simd, wanted, y) << 1) | cells, wanted, y);
            }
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
    let lanes = rows_per_vector::<S>();
    let y = last_row.saturating_sub(lanes - 1);
    let north = &mut column[MARGIN - 1 - (last_row - y)..];
    gather::<S, 1>(simd, halo.pile(band_x, layers), [x, y], north);
    let middle = halo.pile(band_x + 3, layers);
    if height <= lanes {
        gather::<S, 1>(simd, middle, [x, 0], &mut column[MARGIN..]);
    } else {
        for y in (0..height).step_by(8 * lanes) {
            gather::<S, 8>(simd, middle, [x, y], &mut column[MARGIN + y..]);
        }
    }
    gather::<S, 1>(
        simd,
        halo.pile(band_x + 6, layers),
        [x, 0],
        &mut column[MARGIN + height..],
    );
}

/// Gives each word of `column` a bit from every sheet, taken at `x` in some vectors of rows from `y`.
#[inline(always)]
fn gather<S: Simd, const VECTORS: usize>(
    simd: S,
    (below, sheets, above): (&Sheet, &[Sheet], &Sheet),
    [x, y]: [usize; 2],
    column: &mut [u64],
) {
    let lanes = rows_per_vector::<S>();
    // The bits are collected at x, where they already are, and are rotated into place at the end.
    let mask = splat(simd, 1 << x);
    let mut words = [splat(simd, 0); VECTORS];
    for sheets in [from_ref(above), sheets, from_ref(below)] {
        for sheet in sheets.iter().rev() {
            let rows = &sheet.0[y..][..VECTORS * lanes];
            for (index, word) in words.iter_mut().enumerate() {
                *word = (*word << 1) | (*word >> 63) | (load(simd, rows, index * lanes) & mask);
            }
        }
    }
    for (index, &word) in words.iter().enumerate() {
        let x = x as u32;
        store::<S>((word >> x) | (word << 1 << (63 - x)), column, index * lanes);
    }
}
