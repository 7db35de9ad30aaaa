//! Sums each cell with its western and eastern neighbours, which is where both Moore kernels begin.

use fearless_simd::Simd;

use super::halo::{HaloLayer, Triple, first_rows};
use crate::SIDE;
use crate::engine::circuit::bits::{Bits, add3, load, rows_per_vector, select};

/// A layer's sums along x, as ones and twos, a vector of rows at a time.
pub(super) struct RowSums<'a, S: Simd> {
    simd: S,
    layer: HaloLayer<'a>,
    south: [Bits<S>; 2],
}

impl<'a, S: Simd> RowSums<'a, S> {
    #[inline(always)]
    pub fn new(simd: S, layer: HaloLayer<'a>) -> Self {
        let south = sum::<S>(layer.rows_after(simd));
        Self { simd, layer, south }
    }

    /// A vector whose last lane has the sums of the row before `y`.
    #[inline(always)]
    pub fn until(&self, y: usize) -> [Bits<S>; 2] {
        sum::<S>(self.layer.rows_until(self.simd, y))
    }

    /// The sums of the rows from `y`. The halo's row follows the block's last row.
    #[inline(always)]
    pub fn from(&self, y: usize) -> [Bits<S>; 2] {
        let rows = self.layer.rows().min(SIDE);
        if y >= rows {
            return self.south;
        }
        let [ones, twos] = sum::<S>(self.layer.rows_from(self.simd, y));
        if y + rows_per_vector::<S>() <= rows {
            return [ones, twos];
        }
        let outside = !load(self.simd, first_rows(rows), y);
        [
            ones | (outside & self.south[0]),
            twos | (outside & self.south[1]),
        ]
    }

    /// One vector with the sums of both rows of the halo: the southern in its first lane, and the northern in its last.
    #[inline(always)]
    pub fn of_halo(&self) -> [Bits<S>; 2] {
        let is_first = load(self.simd, first_rows(1), 0);
        let [ones, twos] = self.until(0);
        [
            select::<S>(is_first, self.south[0], ones),
            select::<S>(is_first, self.south[1], twos),
        ]
    }
}

#[inline(always)]
fn sum<S: Simd>([west, middle, east]: Triple<S>) -> [Bits<S>; 2] {
    add3::<S>(west, middle, east)
}
