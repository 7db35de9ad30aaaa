//! Reads one chunk's cells.

use super::{ChunkKey, Layout, Revision, Row, SIDE, Sheet};
use crate::{ALIVE, Bounds, Position, add};

#[derive(Clone, Copy)]
pub struct ChunkView<'a> {
    pub key: ChunkKey,
    pub first_cell: Position,
    pub revision: Revision,
    pub layout: &'a Layout,
    /// The chunk's live plane and its fade planes, as they are stored.
    pub stacks: [&'a [Sheet]; 2],
}

impl<'a> ChunkView<'a> {
    #[inline(always)]
    pub fn layers(&self) -> usize {
        self.layout.layers()
    }

    /// The live cells of a layer, a word for each row. A thin world has fewer than 64 rows.
    #[inline(always)]
    pub fn alive(&self, z: usize) -> &'a [u64] {
        let rows = self.layout.rows;
        &Sheet::rows_of(self.stacks[0])[z * rows..][..rows]
    }

    #[inline(always)]
    pub fn fade(&self, bit: usize, z: usize) -> &'a [u64] {
        let rows = self.layout.rows;
        &Sheet::rows_of(self.stacks[1])[(z * self.layout.fade_planes + bit) * rows..][..rows]
    }

    #[inline(always)]
    pub fn alive_row(&self, y: usize, z: usize) -> u64 {
        self.alive(z).get(y).copied().unwrap_or(0)
    }

    /// The row `(y, z)` of each fade plane, lowest bit first.
    #[inline(always)]
    pub fn fade_rows(&self, y: usize, z: usize) -> impl DoubleEndedIterator<Item = u64> {
        let row = move |bit| self.fade(bit, z).get(y).copied().unwrap_or(0);
        (0..self.layout.fade_planes).map(row)
    }

    /// The cells of a layer that are alive or fading.
    #[inline(always)]
    pub fn filled(&self, z: usize) -> Sheet {
        let mut filled = Sheet::EMPTY;
        filled.add(self.alive(z));
        for bit in 0..self.layout.fade_planes {
            filled.add(self.fade(bit, z));
        }
        filled
    }

    #[inline(always)]
    pub fn filled_row(&self, y: usize, z: usize) -> u64 {
        self.fade_rows(y, z)
            .fold(self.alive_row(y, z), |row, plane| row | plane)
    }

    /// The state of each cell of a row.
    #[inline(always)]
    pub fn states(&self, y: usize, z: usize) -> [u8; SIDE] {
        let alive = spread_bits([self.alive_row(y, z)].into_iter());
        if self.layout.fade_planes == 0 {
            return alive;
        }
        let left = spread_bits(self.fade_rows(y, z));
        std::array::from_fn(|x| {
            if left[x] == 0 {
                alive[x] * ALIVE
            } else {
                self.state_with(left[x])
            }
        })
    }

    /// The state of a fading cell with this many generations left.
    #[inline(always)]
    pub fn state_with(&self, generations_left: u8) -> u8 {
        (self.layout.states as u8).wrapping_sub(generations_left)
    }

    /// The rows that hold a cell, as `(y, z)`.
    pub fn filled_rows(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.layers()).flat_map(move |z| {
            let rows = self.filled(z).0.into_iter().enumerate();
            rows.filter(|&(_, row)| row != 0).map(move |(y, _)| (y, z))
        })
    }

    /// Each row that has a cell: its first position, and its states.
    pub fn rows(self) -> impl Iterator<Item = (Position, [u8; SIDE])> {
        self.filled_rows()
            .map(move |(y, z)| (self.row_start(y, z), self.states(y, z)))
    }

    /// Each row that has a cell: its first position, and its bit planes.
    pub(super) fn bit_rows(self) -> impl Iterator<Item = (Position, Row)> {
        self.filled_rows()
            .map(move |(y, z)| (self.row_start(y, z), self.bit_row(y, z)))
    }

    pub(super) fn bit_row(&self, y: usize, z: usize) -> Row {
        let mut row = Row::of_alive(self.alive_row(y, z));
        for (plane, bits) in row.fade.iter_mut().zip(self.fade_rows(y, z)) {
            *plane = bits;
        }
        row
    }

    #[inline]
    pub fn row_start(&self, y: usize, z: usize) -> Position {
        add(self.first_cell, [0, y as i64, z as i64])
    }

    /// The box that the chunk covers, including its empty cells.
    pub fn extent(&self) -> Bounds {
        Bounds::of_sides(self.first_cell, self.layout.sides)
    }

    pub fn bounds(&self) -> Option<Bounds> {
        let has_cells = |&z: &usize| !self.filled(z).is_empty();
        let first = (0..self.layers()).find(has_cells)?;
        let last = (first + 1..self.layers()).rfind(has_cells).unwrap_or(first);
        let mut shadow = Sheet::EMPTY;
        for z in first..=last {
            shadow.add(&self.filled(z).0);
            let reaches_ends = |bits: u64| bits & 1 == 1 && bits >> (SIDE - 1) == 1;
            if shadow.0[0] != 0 && shadow.0[SIDE - 1] != 0 && reaches_ends(shadow.columns()) {
                break;
            }
        }
        let layers = 1 << first | 1 << last;
        Bounds::from_axis_masks(self.first_cell, [shadow.columns(), shadow.rows(), layers])
    }
}

/// A byte for each cell of a row, whose bit `n` is from plane `n`.
#[inline(always)]
pub(super) fn spread_bits(planes: impl DoubleEndedIterator<Item = u64>) -> [u8; SIDE] {
    let mut bytes = [0_u64; 8];
    for plane in planes.rev() {
        let spread = |eighth: usize| BYTE_PER_BIT[usize::from(plane.to_le_bytes()[eighth])].to_le();
        bytes = std::array::from_fn(|eighth| bytes[eighth] << 1 | spread(eighth));
    }
    bytemuck::cast(bytes)
}

/// Spreads a byte over a word: bit `n` of the index becomes the lowest bit of byte `n`.
static BYTE_PER_BIT: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};
