//! Reads one chunk's cells.

use super::{ChunkKey, Layout, SIDE, Sheet};
use crate::life::{ALIVE, Bounds, Position, add};

#[derive(Clone, Copy)]
pub(crate) struct ChunkView<'a> {
    pub key: ChunkKey,
    pub first_cell: Position,
    pub alive: &'a [Sheet],
    fade: &'a [Sheet],
    fade_planes: usize,
    /// The number of states, modulo 256.
    states: u8,
}

impl<'a> ChunkView<'a> {
    pub(super) fn new(
        layout: &Layout,
        key: ChunkKey,
        alive: &'a [Sheet],
        fade: &'a [Sheet],
    ) -> Self {
        Self {
            key,
            first_cell: layout.first_cell(key),
            alive,
            fade,
            fade_planes: layout.fade_planes,
            states: layout.states as u8,
        }
    }

    #[inline(always)]
    pub fn fade(&self, z: usize) -> &'a [Sheet] {
        &self.fade[z * self.fade_planes..][..self.fade_planes]
    }

    /// The cells of a layer that are alive or fading.
    #[inline(always)]
    pub fn filled(&self, z: usize) -> Sheet {
        let mut filled = self.alive[z];
        for plane in self.fade(z) {
            for (row, fading) in filled.0.iter_mut().zip(&plane.0) {
                *row |= fading;
            }
        }
        filled
    }

    #[inline(always)]
    pub fn filled_row(&self, y: usize, z: usize) -> u64 {
        self.fade(z)
            .iter()
            .fold(self.alive[z].0[y], |row, plane| row | plane.0[y])
    }

    /// The state of each cell of a row.
    pub fn states(&self, y: usize, z: usize) -> [u8; SIDE] {
        let spread = |row: u64, eighth: usize| BYTE_PER_BIT[usize::from(row.to_le_bytes()[eighth])];
        let eighths: [u64; 8] = std::array::from_fn(|eighth| {
            let planes = self.fade(z).iter().rev();
            planes.fold(0, |left, plane| left << 1 | spread(plane.0[y], eighth))
        });
        let alive: [u64; 8] = std::array::from_fn(|eighth| spread(self.alive[z].0[y], eighth));
        let [left, alive]: [[u8; SIDE]; 2] =
            [eighths, alive].map(|words| bytemuck::cast(words.map(u64::to_le)));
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
        self.states.wrapping_sub(generations_left)
    }

    /// The rows that hold a cell, as `(y, z)`.
    pub fn filled_rows(self) -> impl Iterator<Item = (usize, usize)> {
        (0..self.alive.len()).flat_map(move |z| {
            let rows = self.filled(z).0.into_iter().enumerate();
            rows.filter(|&(_, row)| row != 0).map(move |(y, _)| (y, z))
        })
    }

    /// The rows that hold a cell: where each starts, and its states.
    pub fn rows(self) -> impl Iterator<Item = (Position, [u8; SIDE])> {
        self.filled_rows()
            .map(move |(y, z)| (self.row_start(y, z), self.states(y, z)))
    }

    pub fn row_start(&self, y: usize, z: usize) -> Position {
        add(self.first_cell, [0, y as i64, z as i64])
    }

    pub fn bounds(&self) -> Option<Bounds> {
        Bounds::around((0..self.alive.len()).filter_map(|z| {
            let filled = self.filled(z);
            let first_row = filled.0.iter().position(|&row| row != 0)?;
            let last_row = filled.0.iter().rposition(|&row| row != 0)?;
            let columns = filled.columns();
            Some(Bounds {
                min: add(
                    self.first_cell,
                    [columns.trailing_zeros().into(), first_row as i64, z as i64],
                ),
                max: add(
                    self.first_cell,
                    [columns.ilog2().into(), last_row as i64, z as i64],
                ),
            })
        }))
    }
}

/// Each bit of the index, in the lowest bit of its own byte.
static BYTE_PER_BIT: [u64; 256] = {
    let mut table = [0; 256];
    let mut bits = 1;
    while bits < 256 {
        table[bits] = table[bits / 2] << 8 | bits as u64 & 1;
        bits += 1;
    }
    table
};
