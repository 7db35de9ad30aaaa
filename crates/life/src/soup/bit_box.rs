//! A box with one bit for each cell, which can be made symmetric 64 cells at a time.

use crate::geometry::CentredSymmetry;
use crate::{Axis, Bounds, Orientation, Position, SIDE, subtract};

pub struct BitBox {
    bounds: Bounds,
    /// The cells in reading order, with no gaps between rows. A spare word ends the list.
    words: Vec<u64>,
}

impl BitBox {
    pub fn new(bounds: Bounds) -> Self {
        let cells: i64 = bounds.sides().iter().product();
        Self {
            bounds,
            words: vec![0; (cells / SIDE as i64) as usize + 2],
        }
    }

    /// The index of a cell's word, and of its bit in that word.
    #[inline]
    fn locate(&self, cell: Position) -> (usize, u32) {
        let [width, height, _] = self.bounds.sides();
        let [x, y, z] = subtract(cell, self.bounds.min);
        let index = ((z * height + y) * width + x) as u64;
        ((index / 64) as usize, (index % 64) as u32)
    }

    /// Reads from 1 to 64 cells along x.
    #[inline]
    pub fn read(&self, start: Position, count: u32) -> u64 {
        let (word, bit) = self.locate(start);
        let bits = self.words[word] >> bit | self.words[word + 1].unbounded_shl(64 - bit);
        bits & u64::MAX >> (64 - count)
    }

    /// Sets cells along x, and clears none.
    #[inline]
    pub fn set(&mut self, start: Position, bits: u64) {
        let (word, bit) = self.locate(start);
        self.words[word] |= bits << bit;
        self.words[word + 1] |= bits.unbounded_shr(64 - bit);
    }

    /// Sets every image of every set cell.
    pub fn symmetrize(&mut self, symmetry: CentredSymmetry) {
        for orientation in symmetry.generators() {
            self.add_images(symmetry, orientation);
        }
    }

    /// Sets the cells' images under one orientation. The work is in place, since an image of an image is wanted too.
    fn add_images(&mut self, symmetry: CentredSymmetry, orientation: &Orientation) {
        // The box is read in squares that span x and `down`. One of those two axes becomes x.
        let [from_x, from_y, from_z] =
            [[1, 0, 0], [0, 1, 0], [0, 0, 1]].map(|step| orientation.apply(step)[Axis::X]);
        let is_reversed = from_x + from_y + from_z < 0;
        let (down, across) = match from_z {
            0 => (Axis::Y, Axis::Z),
            _ => (Axis::Z, Axis::Y),
        };
        let bounds = self.bounds;
        let pieces = |axis: Axis| pieces_of(bounds.min[axis], bounds.max[axis]);
        let squares = pieces(down).flat_map(|rows| pieces(Axis::X).map(move |it| (rows, it)));
        for ((top, height), (left, width)) in squares {
            for layer in bounds.min[across]..=bounds.max[across] {
                let cell = |column: u32, row: u32| {
                    let mut cell = [left + i64::from(column), layer, layer];
                    cell[down] = top + i64::from(row);
                    cell
                };
                let mut square = [0; SIDE];
                for (row, bits) in (0..height).zip(&mut square) {
                    *bits = self.read(cell(0, row), width);
                }
                let length = if from_x == 0 {
                    transpose(&mut square);
                    height
                } else {
                    width
                };
                for (line, &bits) in (0..).zip(&square).filter(|&(_, &bits)| bits != 0) {
                    let (first, bits) = if is_reversed {
                        (length - 1, bits.reverse_bits() >> (64 - length))
                    } else {
                        (0, bits)
                    };
                    let source = match from_x {
                        0 => cell(line, first),
                        _ => cell(first, line),
                    };
                    self.set(symmetry.apply(orientation, source), bits);
                }
            }
        }
    }
}

/// Cuts the coordinates from `first` to `last` into pieces of up to 64, and gives the start and length of each.
pub fn pieces_of(first: i64, last: i64) -> impl Iterator<Item = (i64, u32)> {
    let piece = move |start: i64| (start, (last - start + 1).min(SIDE as i64) as u32);
    (first..last + 1).step_by(SIDE).map(piece)
}

/// Transposes a matrix of 64x64 bits, by swapping the off-diagonal quarters of ever smaller blocks.
fn transpose(rows: &mut [u64; SIDE]) {
    for half in [32, 16, 8, 4, 2, 1] {
        let low_halves = u64::MAX / ((1 << half) + 1);
        for block in rows.chunks_exact_mut(2 * half) {
            let (upper, lower) = block.split_at_mut(half);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let differences = (*upper >> half ^ *lower) & low_halves;
                *upper ^= differences << half;
                *lower ^= differences;
            }
        }
    }
}
