//! Counts a neighbourhood of up to 12 listed offsets. The counts leave out the cell itself.

use std::ops::Range;

use fearless_simd::Simd;

use super::commit::Commit;
use super::halo::{Halo, HaloLayer, MARGIN};
use crate::engine::circuit::bits::{load, rows_per_vector, splat, store};
use crate::engine::circuit::{MAX_OFFSETS, TotalisticCircuit};
use crate::{SIDE, Sheet};

/// A layer with its halo rows, in three copies: western neighbours, the cells, and eastern neighbours.
type Shifted = [[u64; SIDE + 2 * MARGIN]; 3];

#[inline(always)]
pub(super) fn step<S: Simd>(
    simd: S,
    halo: &Halo,
    layers: Range<usize>,
    circuit: &TotalisticCircuit,
    commit: &mut Commit<S>,
) {
    let offsets = circuit.offsets();
    let is_3d = offsets.iter().any(|offset| offset.steps()[2] != 0);
    let mut recent: [Shifted; 3] = [[[0; SIDE + 2 * MARGIN]; 3]; 3];
    let mut wanted = Sheet::EMPTY;
    let first = layers.start;
    shift(simd, &halo.layer(first + 1), &mut recent[(first + 1) % 3]);
    if is_3d {
        shift(simd, &halo.layer(first), &mut recent[first % 3]);
    }
    for z in first..layers.end.min(halo.layers()) {
        if is_3d {
            shift(simd, &halo.layer(z + 2), &mut recent[(z + 2) % 3]);
        }
        let mut terms = [&Sheet::EMPTY.0[..]; MAX_OFFSETS];
        for (term, offset) in terms.iter_mut().zip(offsets) {
            let [x, y, layer] = offset.steps().map(|step| (step + 1) as usize);
            *term = &recent[(z + layer) % 3][x][MARGIN - 1 + y..][..SIDE];
        }
        let alive = halo.alive(z);
        for y in (0..halo.extent.stepped_rows::<S>()).step_by(rows_per_vector::<S>()) {
            let mut neighbours = [splat(simd, 0); MAX_OFFSETS];
            for (cells, rows) in neighbours.iter_mut().zip(&terms) {
                *cells = load(simd, rows, y);
            }
            let next = circuit.next_in_list(simd, neighbours, load(simd, &alive.0, y));
            store::<S>(next, &mut wanted.0, y);
        }
        commit.layer(z, alive, &wanted);
    }
}

#[inline(always)]
fn shift<S: Simd>(simd: S, layer: &HaloLayer, shifted: &mut Shifted) {
    for y in (0..SIDE).step_by(rows_per_vector::<S>()) {
        for (rows, bits) in shifted.iter_mut().zip(layer.rows_from(simd, y)) {
            store::<S>(bits, rows, MARGIN + y);
        }
    }
    let north = layer.row_before(simd, 0);
    let south = layer.south_row(simd);
    for (x, rows) in shifted.iter_mut().enumerate() {
        store::<S>(north[x], rows, MARGIN - rows_per_vector::<S>());
        store::<S>(south[x], rows, MARGIN + layer.rows());
    }
}
