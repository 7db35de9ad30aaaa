//! A sheet of 64x64 bits, the unit in which bit planes are stored.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;
use fearless_simd::{mask8x64, u8x64};

/// Cells along each side of a [`Sheet`].
pub const SIDE: usize = 64;

/// One bit for each of 64x64 cells: bit x of row y.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(64))]
pub struct Sheet(pub [u64; SIDE]);

impl Sheet {
    pub const EMPTY: Self = Self([0; SIDE]);

    pub(crate) fn empty_stack(count: usize) -> Box<[Self]> {
        vec![Self::EMPTY; count].into_boxed_slice()
    }

    #[inline(always)]
    pub(crate) fn rows_of(stack: &[Self]) -> &[u64] {
        bytemuck::cast_slice(stack)
    }

    #[inline(always)]
    pub(crate) fn rows_of_mut(stack: &mut [Self]) -> &mut [u64] {
        bytemuck::cast_slice_mut(stack)
    }

    /// ORs `rows` into the sheet's first rows.
    #[inline(always)]
    pub fn add(&mut self, rows: &[u64]) {
        #[inline(always)]
        fn add_each(sheet: &mut Sheet, rows: &[u64]) {
            for (row, cells) in sheet.0.iter_mut().zip(rows) {
                *row |= cells;
            }
        }
        // The first arm has a constant length, so the compiler unrolls its loop.
        match rows.as_array::<SIDE>() {
            Some(whole) => add_each(self, whole),
            None => add_each(self, rows),
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.columns() == 0
    }

    /// A bit for each row that holds a cell.
    pub fn rows(&self) -> u64 {
        let rows = self.0.iter().enumerate();
        rows.fold(0, |rows, (y, &row)| rows | u64::from(row != 0) << y)
    }

    /// A bit for each column that holds a cell.
    #[inline(always)]
    pub fn columns(&self) -> u64 {
        self.0.iter().fold(0, |columns, row| columns | row)
    }
}

/// A byte for each cell of a row, whose bit `n` is from plane `n`.
#[inline(always)]
pub(super) fn bytes_from_planes<S: Simd>(
    simd: S,
    planes: impl IntoIterator<Item = u64>,
) -> u8x64<S> {
    let mut bytes = u8x64::splat(simd, 0);
    for (bit, plane) in planes.into_iter().enumerate() {
        bytes = mask8x64::from_bitmask(simd, plane).select(bytes | 1 << bit, bytes);
    }
    bytes
}
