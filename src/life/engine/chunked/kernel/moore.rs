//! Counts the Moore neighbourhood one axis at a time, so that each partial sum is made once.
//! These counts include the cell itself.

use fearless_simd::Simd;

use super::bits::{
    Bits, Count, add2, add3, following, load, preceding, rows_per_vector, splat, store,
};
use super::commit::Commit;
use super::decide::Decide;
use super::halo::{Halo, HaloLayer, Triple, first_rows};
use crate::life::{SIDE, Sheet};

/// The sum of a 3x3 square, in bits worth 1, 2, 2 and 4. Leaving the twos apart saves an adder.
type Square<S> = [Bits<S>; 4];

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
    /// Starts at the vector of rows from `y`.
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

    /// The counts of a 2D world's rows from `y`.
    #[inline(always)]
    pub fn next_count(&mut self, y: usize) -> Count<S> {
        let [ones, two_a, two_b, four_a] = self.next(y);
        let [twos, four_b] = add2::<S>(two_a, two_b);
        let [fours, eights] = add2::<S>(four_a, four_b);
        [ones, twos, fours, eights, splat(self.simd, 0)]
    }

    /// The squares around the rows from `y`. Call it for each vector of rows in order.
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
fn sum_along_z<S: Simd>(a: Square<S>, b: Square<S>, c: Square<S>) -> Count<S> {
    let [ones, two_a] = add3::<S>(a[0], b[0], c[0]);
    let [two_b, four_a] = add3::<S>(a[1], b[1], c[1]);
    let [two_c, four_b] = add3::<S>(a[2], b[2], c[2]);
    let [four_c, eight_a] = add3::<S>(a[3], b[3], c[3]);
    let [twos, four_d] = add3::<S>(two_a, two_b, two_c);
    let [four_e, eight_b] = add3::<S>(four_a, four_b, four_c);
    let [fours, eight_c] = add2::<S>(four_d, four_e);
    let [eights, sixteens] = add3::<S>(eight_a, eight_b, eight_c);
    [ones, twos, fours, eights, sixteens]
}

#[inline(always)]
pub(super) fn step_flat<S: Simd>(simd: S, halo: &Halo, rule: &impl Decide, commit: &mut Commit<S>) {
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

#[inline(always)]
pub(super) fn step_solid<S: Simd>(
    simd: S,
    halo: &Halo,
    rule: &impl Decide,
    commit: &mut Commit<S>,
) {
    // The squares of the last two layers. Each new layer overwrites the older one.
    let mut recent = [[Sheet::EMPTY; 4]; 2];
    for (padded_z, sums) in recent.iter_mut().enumerate() {
        let mut squares = Squares::new(simd, halo.layer(padded_z), 0);
        for y in (0..SIDE).step_by(rows_per_vector::<S>()) {
            store_square::<S>(squares.next(y), sums, y);
        }
    }
    let [older, newer] = &mut recent;
    let mut older = older;
    let mut newer = newer;
    let mut wanted = Sheet::EMPTY;
    for z in 0..halo.layers() {
        let alive = halo.alive(z);
        let mut squares = Squares::new(simd, halo.layer(z + 2), 0);
        for y in (0..SIDE).step_by(rows_per_vector::<S>()) {
            commit.prefetch(z + 1, y);
            let above = squares.next(y);
            let count = sum_along_z::<S>(
                load_square(simd, older, y),
                load_square(simd, newer, y),
                above,
            );
            store_square::<S>(above, older, y);
            store::<S>(
                rule.decide::<S, 27>(simd, count, load(simd, &alive.0, y)),
                &mut wanted.0,
                y,
            );
        }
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
fn store_square<S: Simd>(square: Square<S>, sheets: &mut [Sheet; 4], y: usize) {
    for bit in 0..4 {
        store::<S>(square[bit], &mut sheets[bit].0, y);
    }
}
