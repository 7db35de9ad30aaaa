//! Steps a 3D block under the Moore neighbourhood. The counts include the cell itself.
//!
//! A layer takes four short passes: sums along x, sums along y and z, the rule, and the fading. A single long loop
//! would run out of registers, and would wait on its own results.

use fearless_simd::Simd;

use super::commit::Commit;
use super::halo::{Halo, HaloLayer, Triple};
use crate::engine::circuit::adders::{Square, count_cube};
use crate::engine::circuit::bits::{add3, load, rows_per_vector, store};
use crate::engine::circuit::formula::INPUTS;
use crate::engine::circuit::program::{Operands, Program};
use crate::{SIDE, Sheet};

/// Room for a whole vector of halo rows on each side.
const MARGIN: usize = 8;

/// A layer's sums along x, as ones and twos.
#[repr(align(64))]
struct RowSums([[u64; SIDE + 2 * MARGIN]; 2]);

impl RowSums {
    #[inline(always)]
    fn fill<S: Simd>(&mut self, simd: S, layer: &HaloLayer) {
        self.put::<S>(layer.row_before(simd, 0), MARGIN - rows_per_vector::<S>());
        for y in (0..SIDE).step_by(rows_per_vector::<S>()) {
            self.put::<S>(layer.rows_from(simd, y), MARGIN + y);
        }
        self.put::<S>(layer.south_row(simd), MARGIN + layer.rows());
    }

    #[inline(always)]
    fn put<S: Simd>(&mut self, [west, middle, east]: Triple<S>, place: usize) {
        let [ones, twos] = add3::<S>(west, middle, east);
        store::<S>(ones, &mut self.0[0], place);
        store::<S>(twos, &mut self.0[1], place);
    }

    #[inline(always)]
    fn square<S: Simd>(&self, simd: S, y: usize) -> Square<S> {
        let [ones, twos] = &self.0;
        let y = MARGIN + y;
        let [one, two] = add3::<S>(
            load(simd, ones, y - 1),
            load(simd, ones, y),
            load(simd, ones, y + 1),
        );
        let [other_two, four] = add3::<S>(
            load(simd, twos, y - 1),
            load(simd, twos, y),
            load(simd, twos, y + 1),
        );
        [one, two, other_two, four]
    }
}

#[inline(always)]
pub(super) fn step<S: Simd>(simd: S, halo: &Halo, program: &Program, commit: &mut Commit<S>) {
    let mut row_sums = RowSums([[0; SIDE + 2 * MARGIN]; 2]);
    // `recent` holds the 3x3 sums of the last two layers. Each new layer overwrites the older of the two.
    let mut recent = [[Sheet::EMPTY; 4]; 2];
    for (padded_z, squares) in recent.iter_mut().enumerate() {
        row_sums.fill(simd, &halo.layer(padded_z));
        for y in (0..SIDE).step_by(rows_per_vector::<S>()) {
            store_all::<S, 4>(row_sums.square(simd, y), squares, y);
        }
    }
    let [older, newer] = &mut recent;
    let mut older = older;
    let mut newer = newer;
    let mut operands = Operands::EMPTY;
    let mut wanted = Sheet::EMPTY;
    row_sums.fill(simd, &halo.layer(2));
    for z in 0..halo.layers() {
        let alive = halo.alive(z);
        for y in (0..SIDE).step_by(rows_per_vector::<S>()) {
            commit.prefetch(z + 1, y);
            let above = row_sums.square(simd, y);
            let count = count_cube::<S>(
                load_square(simd, older, y),
                load_square(simd, newer, y),
                above,
            );
            store_all::<S, 4>(above, older, y);
            store_all::<S, 5>(count, &mut operands.0, y);
            store::<S>(load(simd, &alive.0, y), &mut operands.0[INPUTS - 1].0, y);
        }
        // A load that spans two recent stores is slow, so the row sums are stored well before they are read.
        if z + 1 < halo.layers() {
            row_sums.fill(simd, &halo.layer(z + 3));
        }
        program.run(simd, &mut operands, &mut wanted);
        commit.layer(z, alive, &wanted);
        std::mem::swap(&mut older, &mut newer);
    }
}

#[inline(always)]
fn load_square<S: Simd>(simd: S, [a, b, c, d]: &[Sheet; 4], y: usize) -> Square<S> {
    [
        load(simd, &a.0, y),
        load(simd, &b.0, y),
        load(simd, &c.0, y),
        load(simd, &d.0, y),
    ]
}

#[inline(always)]
fn store_all<S: Simd, const COUNT: usize>(
    planes: [S::u64s; COUNT],
    sheets: &mut [Sheet],
    y: usize,
) {
    for bit in 0..COUNT {
        store::<S>(planes[bit], &mut sheets[bit].0, y);
    }
}
