//! The rows of a chunk, each with the cells that touch it.

use crate::{BitPlanes, ChunkKey, ChunkView, Offset, SIDE};

/// The 3x3 rows around a row, with y changing faster than z. Each starts one cell before the chunk,
/// and ends one cell after it.
pub type RowsAround = [u128; 9];

/// A chunk and the 26 chunks around it, never across a wrapping edge.
pub struct Surroundings<'a>([ChunkView<'a>; Offset::COUNT]);

impl<'a> Surroundings<'a> {
    pub fn of(planes: &'a BitPlanes, key: ChunkKey) -> Self {
        Self(std::array::from_fn(|index| {
            planes.chunk_at(key.beside(Offset::from_index(index)))
        }))
    }

    pub fn middle(&self) -> ChunkView<'a> {
        self.0[Offset::COUNT / 2]
    }

    /// Returns the rows around row `y`, `z`. `read` picks the cells that count from a chunk's row.
    pub fn rows(
        &self,
        y: usize,
        z: usize,
        read: impl Fn(&ChunkView, usize, usize) -> u64,
    ) -> RowsAround {
        let layers = self.middle().layers();
        std::array::from_fn(|index| {
            // Rows and layers are counted from the start of the preceding chunk, so that no index is negative.
            let y = SIDE + y + index % 3 - 1;
            let z = layers + z + index / 3 - 1;
            let band = &self.0[9 * (z / layers) + 3 * (y / SIDE)..];
            let [west, middle, east] =
                [0, 1, 2].map(|x| u128::from(read(&band[x], y % SIDE, z % layers)));
            west >> (SIDE - 1) | middle << 1 | (east & 1) << (SIDE + 1)
        })
    }
}

/// Returns the neighbours at `offset` of the middle row's cells.
pub fn shifted(rows: &RowsAround, offset: Offset) -> u64 {
    (rows[offset.index() / 3] >> (offset.index() % 3)) as u64
}

/// Returns the 3x3x3 cells around cell `x` of the middle row, in the bit order of `VisibleCell`.
pub fn neighbours_of(rows: &RowsAround, x: u32) -> u32 {
    let triples = rows.iter().rev().map(|row| (row >> x) as u32 & 7);
    triples.fold(0, |bits, triple| bits << 3 | triple)
}
