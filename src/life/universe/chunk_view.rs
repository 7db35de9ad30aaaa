//! Reads one chunk's cells.

use super::Universe;
use super::grid::{ChunkId, NOWHERE};
use super::layout::Key;
use crate::life::kernel::{SIDE, Sheet};
use crate::life::{ALIVE, Bounds, Position, add};

#[derive(Clone, Copy)]
pub(super) struct ChunkView<'a> {
    pub key: Key,
    pub first_cell: Position,
    pub alive: &'a [Sheet],
    fade: &'a [Sheet],
    fade_planes: usize,
    /// The number of states, modulo 256.
    states: u8,
}

impl Universe {
    pub(super) fn views(&self) -> impl Iterator<Item = ChunkView<'_>> {
        self.grid.ids().map(|id| self.view(self.grid.chunks[id as usize].key, id))
    }

    /// An empty view where there is no chunk. It never looks across a wrapping edge.
    pub(super) fn view_at(&self, key: Key) -> ChunkView<'_> {
        self.view(key, self.grid.find(key).unwrap_or(NOWHERE))
    }

    fn view(&self, key: Key, id: ChunkId) -> ChunkView<'_> {
        debug_assert!(!self.is_mid_step());
        ChunkView {
            key,
            first_cell: self.grid.layout.first_cell(key),
            alive: &self.grid.front[id as usize],
            fade: &self.grid.fade[id as usize],
            fade_planes: self.grid.layout.fade_planes,
            states: self.rule.states() as u8,
        }
    }
}

impl<'a> ChunkView<'a> {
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
        self.fade(z).iter().fold(self.alive[z].0[y], |row, plane| row | plane.0[y])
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
        std::array::from_fn(
            |x| if left[x] == 0 { alive[x] * ALIVE } else { self.state_with(left[x]) },
        )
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
                max: add(self.first_cell, [columns.ilog2().into(), last_row as i64, z as i64]),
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
