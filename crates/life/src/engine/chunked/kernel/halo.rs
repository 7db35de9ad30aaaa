//! A block of cells with its surroundings, as the kernel reads it.

use fearless_simd::Simd;

use crate::engine::circuit::bits::{Bits, load, splat};
use crate::{SIDE, Sheet};

/// How much of a block is inside the world. A block is short only if it is the last on an axis.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// The number of cells along x, y and z.
    pub sides: [u8; 3],
    /// The index of the last cell of the preceding block, on each axis.
    pub last_before: [u8; 3],
}

/// A block and the 26 blocks around it. The kernel reads their borders in place, copying nothing.
pub struct Halo<'a> {
    /// The live cells of every block, one sheet a layer.
    pub blocks: &'a [Box<[Sheet]>],
    /// Indices into `blocks`, with x changing fastest and the block itself in the middle.
    pub around: &'a [u32; 27],
    pub extent: Extent,
    /// A bit for each row that needs stepping. Stepping the others changes nothing.
    pub awake_rows: u64,
}

impl<'a> Halo<'a> {
    /// Returns a copy with constant sides, if this block and the preceding ones are 64x64. Code that is inlined after
    /// this call loses its masks and variable shifts.
    #[inline(always)]
    pub(super) fn with_whole_sheets(&self) -> Option<Self> {
        let Extent {
            sides: [.., layers],
            last_before: [.., last_layer],
        } = self.extent;
        let side = SIDE as u8;
        let last = SIDE as u8 - 1;
        let extent = Extent {
            sides: [side, side, layers],
            last_before: [last, last, last_layer],
        };
        (extent == self.extent).then_some(Self { extent, ..*self })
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
        let (first, z) = match padded_z {
            0 => (0, usize::from(self.extent.last_before[2])),
            _ if padded_z > self.layers() => (18, 0),
            _ => (9, padded_z - 1),
        };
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
        let [west, middle, east] = self.middle;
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
