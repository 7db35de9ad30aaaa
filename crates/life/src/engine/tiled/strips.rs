//! Bit planes of a box of cells, laid out so that one vector holds eight consecutive rows.

use bytemuck::Pod;
use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use crate::{SIDE, Sheet};

/// The number of rows in a vector.
pub(super) const OCTET: usize = 8;

/// Aligned memory that is reused from one region to the next.
#[derive(Default)]
pub(super) struct Buffer(Vec<Sheet>);

impl Buffer {
    /// Lends `length` items, which hold whatever was last written to them.
    #[inline(always)]
    pub fn lend<T: Pod>(&mut self, length: usize) -> &mut [T] {
        let sheets = (length * size_of::<T>()).div_ceil(size_of::<Sheet>());
        if self.0.len() < sheets {
            self.grow(sheets);
        }
        &mut bytemuck::cast_slice_mut(&mut self.0)[..length]
    }

    #[cold]
    fn grow(&mut self, sheets: usize) {
        // The old memory is freed first, since its contents are not needed.
        self.0 = Vec::new();
        self.0 = vec![Sheet::EMPTY; sheets + sheets / 8];
    }
}

/// A box cut into strips that are 64 cells wide. A strip holds its planes one after another, and a plane holds a
/// word for each row of each layer. Plane 0 is the live cells, and the fade planes follow it.
pub(super) struct Strips<'a> {
    /// The strips, with an octet of padding at each end so that a vector may overhang them.
    pub words: &'a mut [u64],
    pub count: usize,
    pub planes: usize,
    /// The number of words in one plane of a strip, which is a multiple of [`OCTET`].
    pub stride: usize,
}

impl<'a> Strips<'a> {
    #[inline(always)]
    pub fn new(buffer: &'a mut Buffer, width: usize, rows: usize, planes: usize) -> Self {
        let count = width.div_ceil(SIDE);
        let stride = rows.next_multiple_of(OCTET);
        Self {
            words: buffer.lend(count * planes * stride + 2 * OCTET),
            count,
            planes,
            stride,
        }
    }

    /// The index in `words` of a plane's first row.
    #[inline(always)]
    pub fn start(&self, strip: usize, plane: usize) -> usize {
        OCTET + (strip * self.planes + plane) * self.stride
    }

    #[inline(always)]
    pub fn strip(&self, strip: usize) -> &[u64] {
        &self.words[self.start(strip, 0)..self.start(strip + 1, 0)]
    }

    #[inline(always)]
    pub fn strip_mut(&mut self, strip: usize) -> &mut [u64] {
        let range = self.start(strip, 0)..self.start(strip + 1, 0);
        &mut self.words[range]
    }

    /// The 64 columns from `x` on. Columns outside the box hold arbitrary cells.
    #[inline(always)]
    pub fn columns_from(&self, x: i64) -> Columns<'_> {
        let strip = x.div_euclid(SIDE as i64);
        let words = |strip: i64| {
            let strip = strip.max(0).min(self.count as i64 - 1) as usize;
            &self.words[self.start(strip, 0) - OCTET..]
        };
        Columns {
            left: words(strip),
            right: words(strip + 1),
            shift: x.rem_euclid(SIDE as i64) as u32,
        }
    }
}

/// 64 columns that may span two strips.
pub(super) struct Columns<'a> {
    left: &'a [u64],
    right: &'a [u64],
    shift: u32,
}

impl Columns<'_> {
    /// Eight words from `index` on, which counts as in a strip and may be as low as -8.
    #[inline(always)]
    pub fn octet<S: Simd>(&self, simd: S, index: isize) -> u64x8<S> {
        let index = OCTET.wrapping_add_signed(index);
        let right = load(simd, self.right, index) << 1;
        load(simd, self.left, index) >> self.shift | right << (SIDE as u32 - 1 - self.shift)
    }

    #[inline(always)]
    pub fn copy_to<S: Simd>(&self, simd: S, strip: &mut [u64]) {
        for (octet, rows) in strip.as_chunks_mut::<OCTET>().0.iter_mut().enumerate() {
            self.octet(simd, (octet * OCTET) as isize).store_slice(rows);
        }
    }
}

#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, words: &[u64], first: usize) -> u64x8<S> {
    u64x8::from_slice(simd, &words[first..first + OCTET])
}

#[inline(always)]
pub(super) fn store<S: Simd>(rows: u64x8<S>, words: &mut [u64], first: usize) {
    rows.store_slice(&mut words[first..first + OCTET]);
}

/// Sets every bit of the lanes whose row, counted from `first`, is in `0..count`.
#[inline(always)]
pub(super) fn lanes_within<S: Simd>(simd: S, first: isize, count: usize) -> u64x8<S> {
    let rows = u64x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]) + first as u64;
    // The sign bits make the comparison, since only AVX-512 compares unsigned words.
    u64x8::splat(simd, 0) - (((rows - count as u64) & !rows) >> 63)
}

/// Moves the cells of a strip that are set in `movers` on to their next state, and the last state on to 0.
#[inline(always)]
pub(super) fn move_on<S: Simd>(
    simd: S,
    strip: &mut [u64],
    movers: &[u64],
    states: u16,
    always_fades: bool,
) {
    let (alive, fade) = strip.split_at_mut(movers.len());
    for first in (0..movers.len() / OCTET).map(|octet| octet * OCTET) {
        let moves = load(simd, movers, first);
        let was_alive = load(simd, alive, first);
        let mut fading = u64x8::splat(simd, 0);
        let mut index = first;
        while index < fade.len() {
            fading |= load(simd, fade, index);
            index += movers.len();
        }
        store(was_alive ^ (moves & !fading), alive, first);
        let dying = was_alive & moves;
        let mut borrow = if always_fades { fading } else { fading & moves };
        let mut first_countdown = u64::from(states - 2);
        let mut index = first;
        while index < fade.len() {
            let plane = load(simd, fade, index);
            let started = dying & (first_countdown & 1).wrapping_neg();
            store((plane ^ borrow) | started, fade, index);
            borrow &= !plane;
            first_countdown >>= 1;
            index += movers.len();
        }
    }
}
