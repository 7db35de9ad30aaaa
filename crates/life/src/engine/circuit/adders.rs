//! The bitwise adders that count neighbours.

use fearless_simd::Simd;

use super::bits::{Bits, Count, add2, add3, splat};

/// The sum of a 3x3 square, in bits worth 1, 2, 2 and 4. Leaving the twos apart saves an adder.
pub type Square<S> = [Bits<S>; 4];

/// Adds three rows' sums, given as ones and twos, along x. Zeros are shifted in at the ends of a word.
#[inline(always)]
pub fn sum_along_x<S: Simd>([ones, twos]: [Bits<S>; 2]) -> Square<S> {
    let [one, two] = add3::<S>(ones << 1, ones, ones >> 1);
    let [other_two, four] = add3::<S>(twos << 1, twos, twos >> 1);
    [one, two, other_two, four]
}

#[inline(always)]
pub fn count_square<S: Simd>(simd: S, [ones, two_a, two_b, four_a]: Square<S>) -> Count<S> {
    let [twos, four_b] = add2::<S>(two_a, two_b);
    let [fours, eights] = add2::<S>(four_a, four_b);
    [ones, twos, fours, eights, splat(simd, 0)]
}

#[inline(always)]
pub fn count_cube<S: Simd>(a: Square<S>, b: Square<S>, c: Square<S>) -> Count<S> {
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

/// Counts twelve neighbours, three at a time.
#[inline(always)]
pub fn count_twelve<S: Simd>(simd: S, cells: [Bits<S>; 12]) -> Count<S> {
    let a = add3::<S>(cells[0], cells[1], cells[2]);
    let b = add3::<S>(cells[3], cells[4], cells[5]);
    let c = add3::<S>(cells[6], cells[7], cells[8]);
    let d = add3::<S>(cells[9], cells[10], cells[11]);
    let [one, two_a] = add3::<S>(a[0], b[0], c[0]);
    let [ones, two_b] = add2::<S>(one, d[0]);
    let [two_c, four_a] = add3::<S>(a[1], b[1], c[1]);
    let [two_d, four_b] = add3::<S>(d[1], two_a, two_b);
    let [twos, four_c] = add2::<S>(two_c, two_d);
    let [fours, eights] = add3::<S>(four_a, four_b, four_c);
    [ones, twos, fours, eights, splat(simd, 0)]
}
