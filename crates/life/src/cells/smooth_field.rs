//! The scalar field whose level set is the smooth shape, on screen and in a model alike.
//!
//! The field is the cells, blurred. A blur alone would shrink thin parts and erase lone cells, so three corrections
//! follow. The volume that the blur lost or gained is blurred and added back. A cell with no strong value beside it,
//! such as a lone cell or a pinhole, is strengthened. Last, every cell's centre is kept on its own side of the surface.

use fearless_simd::dispatch;

use super::chunk_view::spread_bits;
use crate::{BitPlanes, Bounds, Position, SIDE};

/// A filled cell's value before blurring. It is the most at which the blur's sums fit an `i16`, and is four times the
/// range of a byte's half.
const ONE: i16 = 508;
const HALF: i16 = ONE / 2;

/// How far the blur reads on each side.
const BLUR_REACH: usize = 3;

/// The cells around a block that its values depend on: two blurs, the test of strength, and the block's apron.
const MARGIN: usize = 2 * BLUR_REACH + 2;

/// A cell is weak if neither it nor a neighbour is this far from the surface's level.
const STRONG: i16 = ONE / 10;

/// The field over one block of cells. Its memory is reused from block to block.
pub struct SmoothField {
    /// The block with its margins, always 64 cells wide.
    padded: Bounds,
    /// The filled cells, with a word for each row of `padded`.
    filled: Vec<u64>,
    values: Vec<u8>,
    buffers: [Vec<i16>; 3],
}

impl Default for SmoothField {
    fn default() -> Self {
        Self {
            padded: Bounds::of_cell([0; 3]),
            filled: Vec::new(),
            values: Vec::new(),
            buffers: Default::default(),
        }
    }
}

impl SmoothField {
    /// The widest block.
    pub const BLOCK_SIDE: i64 = (SIDE - 2 * MARGIN) as i64;

    /// The surface lies at this value. Every filled cell's value is above it, and every empty cell's below.
    pub const LEVEL: f32 = 127.5;

    /// The value far from any cell, and the value deep inside a body.
    pub const EMPTY: u8 = 64;
    pub const FULL: u8 = 191;

    /// Computes the field over `block` and an apron of one cell around it.
    pub fn compute(&mut self, planes: &BitPlanes, block: Bounds) {
        debug_assert!(block.sides()[0] <= Self::BLOCK_SIDE);
        self.padded = block.grown([MARGIN as i64; 3]);
        self.padded.max[0] = self.padded.min[0] + SIDE as i64 - 1;
        self.read_cells(planes);
        let length = SIDE * self.filled.len();
        self.values.resize(length, 0);
        match (
            self.filled[0],
            self.filled.windows(2).all(|two| two[0] == two[1]),
        ) {
            (0, true) => return self.values.fill(Self::EMPTY),
            (u64::MAX, true) => return self.values.fill(Self::FULL),
            _ => {}
        }
        let layer = SIDE * self.padded.sides()[1] as usize;
        let [blurred, lost, spare] = self.buffers.each_mut().map(|buffer| {
            buffer.resize(length.max(buffer.len()), 0);
            &mut buffer[..length]
        });
        let cells = &mut self.values[..];
        dispatch!(planes.instruction_set.level(), _ => {
            for (bytes, &row) in cells.as_chunks_mut().0.iter_mut().zip(&self.filled) {
                *bytes = spread_bits([row].into_iter());
            }
            for (value, &cell) in spare.iter_mut().zip(&*cells) {
                *value = i16::from(cell) * ONE;
            }
            blur(spare, blurred, layer, BLUR_REACH);
            for ((loss, &cell), &value) in spare.iter_mut().zip(&*cells).zip(&*blurred) {
                // The blurred edge of a flat wall is about three cells wide.
                let covered = (HALF + 3 * (value - HALF)).clamp(0, ONE);
                *loss = i16::from(cell) * ONE - covered;
            }
            blur(spare, lost, layer, 2 * BLUR_REACH);
            for (value, &loss) in blurred.iter_mut().zip(&*lost) {
                *value += ((3 * loss) >> 2) - HALF;
            }
            encode(blurred, cells, layer);
        });
    }

    fn read_cells(&mut self, planes: &BitPlanes) {
        let padded = self.padded;
        self.filled.clear();
        self.filled.resize(padded.volume() / SIDE, 0);
        let keys = planes.layout.keys_covering(padded);
        for chunk in keys
            .filter(|&key| planes.has_chunk(key))
            .map(|key| planes.chunk_at(key))
        {
            let part = padded.intersection(chunk.extent());
            let [x, y, z] = chunk.first_cell;
            let shift = x - padded.min[0];
            let [left, right] = [shift.max(0), (-shift).max(0)];
            for layer in part.min[2]..=part.max[2] {
                let sheet = chunk.filled((layer - z) as usize);
                let rows = &sheet.0[(part.min[1] - y) as usize..=(part.max[1] - y) as usize];
                let first = padded.index_of([padded.min[0], part.min[1], layer]) / SIDE;
                for (filled, row) in self.filled[first..].iter_mut().zip(rows) {
                    *filled |= row << left >> right;
                }
            }
        }
    }

    /// The values from `start` along x, which are right as far as the block's apron.
    #[inline]
    pub fn values_from(&self, start: Position) -> &[u8] {
        &self.values[self.padded.index_of(start)..]
    }

    /// The filled cells from `start` along x, lowest bit first, which are right as far as the block's apron.
    #[inline]
    pub fn filled_from(&self, start: Position) -> u64 {
        let index = self.padded.index_of(start);
        self.filled[index / SIDE] >> (index % SIDE)
    }
}

/// Blurs `source` into `target` along z, y and x, and overwrites `source` on the way. The first and last
/// `skipped_layers` get zeros. The values within [`BLUR_REACH`] of a side are garbage.
#[inline(always)]
fn blur(source: &mut [i16], target: &mut [i16], layer: usize, skipped_layers: usize) {
    let skipped = skipped_layers * layer;
    blur_along(source, target, layer, skipped);
    blur_along(target, source, SIDE, skipped);
    blur_along(source, target, 1, skipped);
}

/// Applies the binomial filter of seven taps, whose standard deviation is 1.2 cells.
#[inline(always)]
fn blur_along(source: &[i16], target: &mut [i16], stride: usize, skipped: usize) {
    let count = source.len() - 2 * skipped;
    target[..skipped].fill(0);
    target[skipped + count..].fill(0);
    let [a, b, c, d, e, f, g] =
        std::array::from_fn(|tap| &source[skipped + tap * stride - BLUR_REACH * stride..][..count]);
    for (index, value) in target[skipped..][..count].iter_mut().enumerate() {
        let [outer, middle, inner] = [
            a[index] + g[index],
            b[index] + f[index],
            c[index] + e[index],
        ];
        *value = (outer + 6 * middle + 15 * inner + 20 * d[index] + 32) >> 6;
    }
}

/// Replaces each of `cells`, which is 0 or 1, with its byte of the field. `field` is 0 at the surface.
#[inline(always)]
fn encode(field: &[i16], cells: &mut [u8], layer: usize) {
    let skipped = (MARGIN - 1) * layer;
    let count = field.len() - 2 * skipped;
    let [a, b, c, d, e, f] = [
        skipped - layer,
        skipped - SIDE,
        skipped - 1,
        skipped + 1,
        skipped + SIDE,
        skipped + layer,
    ]
    .map(|first| &field[first..][..count]);
    let own = &field[skipped..][..count];
    for (index, cell) in cells[skipped..][..count].iter_mut().enumerate() {
        // Flipping an empty cell's bits mirrors the field, so that one formula serves both sides.
        let flip = i16::from(*cell) - 1;
        let value = own[index] ^ flip;
        let along_x = (c[index] ^ flip).max(d[index] ^ flip);
        let along_y = (b[index] ^ flip).max(e[index] ^ flip);
        let along_z = (a[index] ^ flip).max(f[index] ^ flip);
        let weakness = (STRONG - value.max(along_x).max(along_y.max(along_z))).max(0);
        let strength = ((value + ((5 * weakness) >> 1)) >> 2).clamp(0, 127);
        *cell = ((128 + strength) ^ flip) as u8;
    }
}
