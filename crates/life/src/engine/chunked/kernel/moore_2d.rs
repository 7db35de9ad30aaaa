//! Counts the 2D Moore neighbourhood one axis at a time, so that each partial sum is made once. The
//! counts include the cell itself.

use fearless_simd::Simd;

use super::commit::Commit;
use super::halo::{Halo, HaloLayer, Triple, first_rows};
use crate::engine::circuit::adders::{Square, count_square};
use crate::engine::circuit::bits::{
    Bits, Count, add3, following, load, preceding, rows_per_vector, store,
};
use crate::engine::circuit::multiplexer::Decide;
use crate::{SIDE, Sheet};

/// Walks down a layer, keeping the sums along x of three vectors of rows in registers.
pub(super) struct Squares<'a, S: Simd> {
    simd: S,
    layer: HaloLayer<'a>,
    inside: &'static [u64],
    south: [Bits<S>; 2],
    before: [Bits<S>; 2],
    current: [Bits<S>; 2],
}

impl<'a, S: Simd> Squares<'a, S> {
    /// Starts the walk at the vector of rows from `y`.
    #[inline(always)]
    pub fn new(simd: S, layer: HaloLayer<'a>, y: usize) -> Self {
        let south = sum_along_x::<S>(layer.south_row(simd));
        let before = sum_along_x::<S>(layer.row_before(simd, y));
        let inside = first_rows(layer.rows());
        let mut squares = Self {
            simd,
            layer,
            inside,
            south,
            before,
            current: south,
        };
        squares.current = squares.row_sums(y);
        squares
    }

    #[inline(always)]
    fn row_sums(&self, y: usize) -> [Bits<S>; 2] {
        if y >= SIDE {
            return self.south;
        }
        let [ones, twos] = sum_along_x::<S>(self.layer.rows_from(self.simd, y));
        if y + rows_per_vector::<S>() <= self.layer.rows() {
            return [ones, twos];
        }
        // In a short block, the halo's row takes the place of the empty rows past the end.
        let outside = !load(self.simd, self.inside, y);
        [
            ones | (outside & self.south[0]),
            twos | (outside & self.south[1]),
        ]
    }

    /// Returns the counts of the vector of rows from `y`.
    #[inline(always)]
    pub fn next_count(&mut self, y: usize) -> Count<S> {
        count_square(self.simd, self.next(y))
    }

    /// Returns the 3x3 sums of the rows from `y`. Call it for each vector of rows in order.
    #[inline(always)]
    fn next(&mut self, y: usize) -> Square<S> {
        let before = self.before;
        let current = self.current;
        let after = self.row_sums(y + rows_per_vector::<S>());
        self.before = current;
        self.current = after;
        let [one, two] = sum_along_y::<S>(before[0], current[0], after[0]);
        let [other_two, four] = sum_along_y::<S>(before[1], current[1], after[1]);
        [one, two, other_two, four]
    }
}

#[inline(always)]
fn sum_along_x<S: Simd>([west, middle, east]: Triple<S>) -> [Bits<S>; 2] {
    add3::<S>(west, middle, east)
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
    rule: &impl Decide,
    commit: &mut Commit<S>,
) {
    let alive = halo.alive(0);
    let mut squares = Squares::new(simd, halo.layer(1), 0);
    let mut wanted = Sheet::EMPTY;
    for y in (0..SIDE).step_by(rows_per_vector::<S>()) {
        let count = squares.next_count(y);
        store::<S>(
            rule.decide::<S, 9>(simd, count, load(simd, &alive.0, y)),
            &mut wanted.0,
            y,
        );
    }
    commit.layer(0, alive, &wanted);
}
