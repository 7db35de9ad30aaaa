//! The unit of a bit plane.

/// Cells along each side of a [`Sheet`].
pub(crate) const SIDE: usize = 64;

/// One bit for each of 64x64 cells: bit x of row y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub(crate) struct Sheet(pub [u64; SIDE]);

impl Sheet {
    pub const EMPTY: Self = Self([0; SIDE]);

    pub fn empty_stack(count: usize) -> Box<[Self]> {
        vec![Self::EMPTY; count].into_boxed_slice()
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

    /// The columns that hold a cell.
    #[inline(always)]
    pub fn columns(&self) -> u64 {
        self.0.iter().fold(0, |columns, row| columns | row)
    }
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(crate) fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    // Counting first lets `extend` reserve once and skip its capacity checks.
    (0..bits.count_ones()).map(move |_| {
        let lowest = bits.trailing_zeros();
        bits &= bits - 1;
        lowest
    })
}
