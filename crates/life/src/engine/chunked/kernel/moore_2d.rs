//! Steps a 2D block under the Moore neighbourhood, summing one axis at a time so that each partial sum is made once.

use fearless_simd::Simd;

use super::changes::Changes;
use super::commit::{Commit, RowWriter};
use super::halo::{Halo, HaloLayer};
use super::row_sums::RowSums;
use crate::engine::circuit::TotalisticCircuit;
use crate::engine::circuit::adders::Square;
use crate::engine::circuit::bits::{
    Bits, add3, following, load, preceding, rows_per_vector, store,
};
use crate::{SIDE, Sheet};

/// Walks down a layer, keeping the sums along x of three vectors of rows in registers.
struct Squares<'a, S: Simd> {
    sums: RowSums<'a, S>,
    before: [Bits<S>; 2],
    current: [Bits<S>; 2],
}

impl<'a, S: Simd> Squares<'a, S> {
    /// Starts the walk at the vector of rows from `y`.
    #[inline(always)]
    fn new(simd: S, layer: HaloLayer<'a>, y: usize) -> Self {
        let sums = RowSums::new(simd, layer);
        Self {
            before: sums.until(y),
            current: sums.from(y),
            sums,
        }
    }

    /// Returns the 3x3 sums of the rows from `y`. Call it for each vector of rows in order.
    #[inline(always)]
    fn next(&mut self, y: usize) -> Square<S> {
        let before = self.before;
        let current = self.current;
        let after = self.sums.from(y + rows_per_vector::<S>());
        self.before = current;
        self.current = after;
        let [one, two] = sum_along_y::<S>(before[0], current[0], after[0]);
        let [other_two, four] = sum_along_y::<S>(before[1], current[1], after[1]);
        [one, two, other_two, four]
    }
}

#[inline(always)]
fn sum_along_y<S: Simd>(before: Bits<S>, rows: Bits<S>, after: Bits<S>) -> [Bits<S>; 2] {
    add3::<S>(
        preceding::<S>(before, rows),
        rows,
        following::<S>(rows, after),
    )
}

#[inline(always)]
pub(super) fn step_with_fading<S: Simd>(
    simd: S,
    halo: &Halo,
    circuit: &TotalisticCircuit,
    commit: &mut Commit<S>,
) {
    let alive = halo.alive(0);
    let mut squares = Squares::new(simd, halo.flat_layer(), 0);
    let mut wanted = Sheet::EMPTY;
    for y in (0..halo.extent.stepped_rows::<S>()).step_by(rows_per_vector::<S>()) {
        let square = squares.next(y);
        store::<S>(
            circuit.next_in_square::<S, false>(simd, square, load(simd, &alive.0, y)),
            &mut wanted.0,
            y,
        );
    }
    commit.layer(0, alive, &wanted);
}

/// Steps a block under a two-state rule, from its first awake row to its last. Old soups and lone gliders change in
/// only a few rows of a block.
#[inline(always)]
pub(super) fn step_two_states<S: Simd, const IS_LIFE: bool>(
    simd: S,
    halo: &Halo,
    circuit: &TotalisticCircuit,
    back: &mut Sheet,
) -> Changes {
    match halo.with_whole_sheets() {
        Some(whole) if !halo.is_tracked => {
            let alive = whole.alive(0);
            let mut squares = Squares::new(simd, whole.flat_layer(), 0);
            for y in (0..SIDE).step_by(rows_per_vector::<S>()) {
                let next = circuit.next_in_square::<S, IS_LIFE>(
                    simd,
                    squares.next(y),
                    load(simd, &alive.0, y),
                );
                store::<S>(next, &mut back.0, y);
            }
            Changes::NONE
        }
        // With constant rows, the compiler unrolls the loop.
        Some(whole) if halo.awake_rows == u64::MAX => {
            let whole = Halo {
                awake_rows: u64::MAX,
                ..whole
            };
            step_rows::<S, IS_LIFE>(simd, &whole, circuit, back)
        }
        Some(whole) => step_rows::<S, IS_LIFE>(simd, &whole, circuit, back),
        None => step_rows::<S, IS_LIFE>(simd, halo, circuit, back),
    }
}

#[inline(always)]
fn step_rows<S: Simd, const IS_LIFE: bool>(
    simd: S,
    halo: &Halo,
    circuit: &TotalisticCircuit,
    back: &mut Sheet,
) -> Changes {
    let height = usize::from(halo.extent.sides[1]);
    // The mask rounds a row down to the start of its vector, and lets the compiler drop the bounds checks.
    let vector_mask = SIDE - rows_per_vector::<S>();
    let first = halo.awake_rows.trailing_zeros() as usize & vector_mask;
    let end = height.min(SIDE - halo.awake_rows.leading_zeros() as usize);

    let alive = halo.alive(0);
    let mut squares = Squares::new(simd, halo.flat_layer(), first);
    let mut writer = RowWriter::new(simd, halo, back);
    for y in (first..end).step_by(rows_per_vector::<S>()) {
        let y = y & vector_mask;
        writer.write(
            y,
            circuit.next_in_square::<S, IS_LIFE>(simd, squares.next(y), load(simd, &alive.0, y)),
        );
    }
    writer.changes()
}
