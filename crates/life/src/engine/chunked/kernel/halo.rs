//! A block of cells with its surroundings, as the kernel reads it.

use std::ops::Range;

use fearless_simd::Simd;

use crate::engine::chunked::extent::Extent;
use crate::engine::circuit::bits::{Bits, load, rows_per_vector, splat};
use crate::{SIDE, Sheet};

/// The room on each side of a copy of a block's rows, which holds a whole vector of halo rows.
pub(super) const MARGIN: usize = 8;

/// A block and the 26 blocks around it. The kernel reads their borders in place, copying nothing.
pub struct Halo<'a> {
    /// The live cells of every block, one sheet a layer.
    pub blocks: &'a [Box<[Sheet]>],
    /// Indices into `blocks`, with x changing fastest and the block itself in the middle.
    pub around: &'a [u32; 27],
    pub extent: Extent,
    /// A bit for each row that needs stepping. Stepping the others changes nothing.
    pub awake_rows: u64,
    /// Whether the changes are needed.
    pub is_tracked: bool,
}

impl<'a> Halo<'a> {
    /// Returns a copy with constant sides, if this block and the preceding ones are 64x64. Code that is inlined after
    /// this call loses its masks and variable shifts.
    #[inline(always)]
    pub(super) fn with_whole_sheets(&self) -> Option<Self> {
        let Extent {
            sides: [width, height, layers],
            last_before: [last_column, last_row, last_layer],
        } = self.extent;
        let side = SIDE as u8;
        let last = SIDE as u8 - 1;
        let extent = Extent {
            sides: [side, side, layers],
            last_before: [last, last, last_layer],
        };
        let is_whole = [width, height] == [side; 2] && [last_column, last_row] == [last; 2];
        is_whole.then_some(Self { extent, ..*self })
    }

    /// Calls `step` with this block, from a separate copy of the code if the block has whole sheets.
    #[inline(always)]
    pub(super) fn specialised<T>(&self, mut step: impl FnMut(&Self) -> T) -> T {
        match self.with_whole_sheets() {
            Some(whole) => step(&whole),
            None => step(self),
        }
    }

    #[inline(always)]
    pub(super) fn layers(&self) -> usize {
        usize::from(self.extent.sides[2])
    }

    #[inline(always)]
    pub(super) fn alive(&self, z: usize) -> &'a Sheet {
        &self.blocks[self.around[13] as usize][z]
    }

    /// Returns the block's layer `padded_z - 1`, so 0 and `layers() + 1` are in the halo.
    #[inline(always)]
    pub(super) fn layer(&self, padded_z: usize) -> HaloLayer<'a> {
        let (first, z) = self.locate(padded_z);
        self.layer_of(first, z)
    }

    /// Returns some layers of one of the nine blocks level with this one, between the sheets below and above those.
    #[inline(always)]
    pub(super) fn pile(
        &self,
        place: usize,
        layers: &Range<usize>,
    ) -> (&'a Sheet, &'a [Sheet], &'a Sheet) {
        let block = |first: usize| &self.blocks[self.around[first + place] as usize];
        let [(below, z_below), (above, z_above)] =
            [self.locate(layers.start), self.locate(layers.end + 1)];
        (
            &block(below)[z_below],
            &block(9)[layers.clone()],
            &block(above)[z_above],
        )
    }

    /// The place in `around` of the first of the nine blocks that hold layer `padded_z - 1`, and its z in them.
    #[inline(always)]
    fn locate(&self, padded_z: usize) -> (usize, usize) {
        match padded_z {
            0 => (0, usize::from(self.extent.last_before[2])),
            _ if padded_z > self.layers() => (18, 0),
            _ => (9, padded_z - 1),
        }
    }

    /// Looks up the blocks beside this one once, for all of its layers.
    #[inline(always)]
    pub(super) fn stacks(&self) -> Stacks<'a> {
        let mut stacks: [&[Sheet]; 9] = [&[]; 9];
        for (stack, &block) in stacks.iter_mut().zip(&self.around[9..18]) {
            *stack = &self.blocks[block as usize][..self.layers()];
        }
        Stacks(stacks, self.extent)
    }

    /// Returns the only layer of a 2D block.
    #[inline(always)]
    pub(super) fn flat_layer(&self) -> HaloLayer<'a> {
        self.layer_of(9, 0)
    }

    #[inline(always)]
    fn layer_of(&self, first: usize, z: usize) -> HaloLayer<'a> {
        HaloLayer {
            north: self.band(first, z),
            middle: self.band(first + 3, z),
            south: self.band(first + 6, z),
            extent: self.extent,
        }
    }

    #[inline(always)]
    fn band(&self, first: usize, z: usize) -> [&'a Sheet; 3] {
        [
            &self.blocks[self.around[first] as usize][z],
            &self.blocks[self.around[first + 1] as usize][z],
            &self.blocks[self.around[first + 2] as usize][z],
        ]
    }
}

/// The layers of a block and of the eight blocks beside it.
pub(super) struct Stacks<'a>([&'a [Sheet]; 9], Extent);

impl<'a> Stacks<'a> {
    #[inline(always)]
    pub fn alive(&self, z: usize) -> &'a Sheet {
        &self.0[4][z]
    }

    #[inline(always)]
    pub fn layer(&self, z: usize) -> HaloLayer<'a> {
        let Self(stacks, extent) = *self;
        HaloLayer {
            north: [&stacks[0][z], &stacks[1][z], &stacks[2][z]],
            middle: [&stacks[3][z], &stacks[4][z], &stacks[5][z]],
            south: [&stacks[6][z], &stacks[7][z], &stacks[8][z]],
            extent,
        }
    }
}

/// A layer of a block and of the eight blocks beside it. Each band runs west to east.
pub(super) struct HaloLayer<'a> {
    north: [&'a Sheet; 3],
    middle: [&'a Sheet; 3],
    south: [&'a Sheet; 3],
    extent: Extent,
}

/// The western neighbours of a vector of cells, the cells themselves, and their eastern neighbours.
pub(super) type Triple<S> = [Bits<S>; 3];

impl HaloLayer<'_> {
    #[inline(always)]
    pub fn rows(&self) -> usize {
        usize::from(self.extent.sides[1])
    }

    #[inline(always)]
    pub fn rows_from<S: Simd>(&self, simd: S, y: usize) -> Triple<S> {
        self.rows_of_band(simd, self.middle, y)
    }

    /// A vector whose last lane is the row before row `y`, which must begin a vector.
    #[inline(always)]
    pub fn rows_until<S: Simd>(&self, simd: S, y: usize) -> Triple<S> {
        if usize::from(self.extent.last_before[1]) < SIDE - 1 {
            return self.row_before(simd, y);
        }
        let band = if y == 0 { self.north } else { self.middle };
        let start = y.wrapping_sub(rows_per_vector::<S>()) & (SIDE - rows_per_vector::<S>());
        self.rows_of_band(simd, band, start)
    }

    /// A vector with the row after the last in its first lane, and in every lane if the block is short.
    #[inline(always)]
    pub fn rows_after<S: Simd>(&self, simd: S) -> Triple<S> {
        if self.rows() < SIDE {
            return self.south_row(simd);
        }
        self.rows_of_band(simd, self.south, 0)
    }

    #[inline(always)]
    fn rows_of_band<S: Simd>(
        &self,
        simd: S,
        [west, middle, east]: [&Sheet; 3],
        y: usize,
    ) -> Triple<S> {
        self.align::<S>([
            load(simd, &west.0, y),
            load(simd, &middle.0, y),
            load(simd, &east.0, y),
        ])
    }

    /// The row before row `y`, in every lane.
    #[inline(always)]
    pub fn row_before<S: Simd>(&self, simd: S, y: usize) -> Triple<S> {
        let (band, y) = if y == 0 {
            (self.north, self.extent.last_before[1].into())
        } else {
            (self.middle, y - 1)
        };
        self.halo_row(simd, band, y % SIDE)
    }

    /// The row after the last, in every lane.
    #[inline(always)]
    pub fn south_row<S: Simd>(&self, simd: S) -> Triple<S> {
        self.halo_row(simd, self.south, 0)
    }

    #[inline(always)]
    fn halo_row<S: Simd>(&self, simd: S, [west, middle, east]: [&Sheet; 3], y: usize) -> Triple<S> {
        self.align::<S>([
            splat(simd, west.0[y]),
            splat(simd, middle.0[y]),
            splat(simd, east.0[y]),
        ])
    }

    /// Shifts each cell's neighbours into its column. Bits past a short block's width are noise,
    /// which the commit masks off.
    #[inline(always)]
    fn align<S: Simd>(&self, [west, middle, east]: [Bits<S>; 3]) -> Triple<S> {
        let last_of_west = u32::from(self.extent.last_before[0]);
        let last = u32::from(self.extent.sides[0]) - 1;
        [
            (middle << 1) | (west >> last_of_west),
            middle,
            (middle >> 1) | (east << last),
        ]
    }
}

/// A mask of `count` rows of ones, followed by rows of zeros.
#[inline(always)]
pub(super) fn first_rows(count: usize) -> &'static [u64] {
    static ONES_THEN_ZEROS: [[u64; SIDE]; 2] = [[u64::MAX; SIDE], [0; SIDE]];
    &ONES_THEN_ZEROS.as_flattened()[SIDE - count.min(SIDE)..][..SIDE]
}

/// Calls `step` with the first row of each vector. The loop is unrolled for a sheet of eight vectors, which saves
/// copying the registers that one vector hands to the next.
#[inline(always)]
pub(super) fn for_each_vector<S: Simd>(rows: usize, mut step: impl FnMut(usize)) {
    if rows == SIDE && rows_per_vector::<S>() == 8 {
        step(0);
        step(8);
        step(16);
        step(24);
        step(32);
        step(40);
        step(48);
        step(56);
    } else {
        for y in (0..rows).step_by(rows_per_vector::<S>()) {
            step(y);
        }
    }
}
