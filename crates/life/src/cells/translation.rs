//! Hashes, compares and moves bit planes, for finding that a world repeats in place or shifted.

use super::{BitPlanes, ChunkView, Row, SIDE, Sheet, mix};
use crate::{Position, UniverseError, add, subtract};

/// A number that looks random, for a place given by up to three numbers.
fn weight(place: Position) -> u128 {
    let scramble = |hash: u64, number: i64| mix(mix(hash ^ number as u64));
    (place.into_iter().fold(1 << 40, scramble) | 1).into()
}

impl BitPlanes {
    /// A hash of the cells as seen from `origin`. It is a sum over the cells, so it is the same wherever the
    /// boundaries of the chunks fall.
    pub(crate) fn hash_from(&self, origin: Position) -> u64 {
        let mut total = 0_u128;
        let planes = 1 + self.layout.fade_planes;
        for chunk in self.chunks() {
            let [x, y, z] = subtract(chunk.first_cell, origin);
            let (word, offset) = (x.div_euclid(SIDE as i64), x.rem_euclid(SIDE as i64));
            let row_weights: [u64; SIDE] =
                std::array::from_fn(|row| mix(mix((y + row as i64) as u64 ^ 1 << 40)));
            for layer in 0..chunk.layers() {
                for plane in 0..planes {
                    let rows = plane
                        .checked_sub(1)
                        .map_or(chunk.alive(layer), |bit| chunk.fade(bit, layer));
                    // A row lies across two of the words that start at the origin.
                    let mut sums = [0_u128; 2];
                    for (&row, &weight) in rows.iter().zip(&row_weights) {
                        let parts = [row << offset, row >> 1 >> (63 - offset)];
                        for (sum, part) in sums.iter_mut().zip(parts) {
                            *sum = sum.wrapping_add(u128::from(part) * u128::from(weight));
                        }
                    }
                    for (word, sum) in (word..).zip(sums) {
                        let place = [word, z + layer as i64, plane as i64];
                        total = total.wrapping_add(sum.wrapping_mul(weight(place)));
                    }
                }
            }
        }
        (total ^ total >> 64) as u64
    }

    /// Whether two worlds of the same shape have the same cells.
    pub(crate) fn has_same_cells(&self, other: &Self) -> bool {
        let is_extra = |chunk: &ChunkView| !self.has_chunk(chunk.key);
        let mut extra = other.chunks().filter(is_extra);
        self.chunks()
            .all(|chunk| chunk.stacks == other.chunk_at(chunk.key).stacks)
            && extra.all(|chunk| chunk.stacks.into_iter().flatten().all(Sheet::is_empty))
    }

    /// A copy with every cell moved by `shift`, across wrapping edges too. No cell may pass a dead or twisted edge.
    pub(crate) fn translated(&self, shift: Position) -> Result<Self, UniverseError> {
        let topology = self.layout.topology;
        let last_column = topology.bounds().max[0];
        let mut moved = Self::new(topology, self.layout.states, self.limits);
        let mut write = |start: Position, row: &Row| {
            let places = topology
                .wrap(start)
                .map(|start| self.layout.place(start, row));
            let mut parts = places.iter().flatten();
            parts.try_for_each(|(place, part)| moved.write_in_chunk(*place, part))
        };
        for (start, row) in self.chunks().flat_map(ChunkView::bit_rows) {
            // The row is trimmed to its first cell, which is sure to be inside the world.
            let skipped = row.written().trailing_zeros();
            let row = row.map(|bits| bits >> skipped);
            let start = topology.wrap(add(add(start, [skipped.into(), 0, 0]), shift));
            let start = start.ok_or(UniverseError::EdgeOfSpace)?;
            let room = (last_column + 1 - start[0]).min(SIDE as i64) as u32;
            write(
                start,
                &row.map(|bits| bits & u64::MAX >> (u64::BITS - room)),
            )?;
            write(
                add(start, [room.into(), 0, 0]),
                &row.map(|bits| bits.unbounded_shr(room)),
            )?;
        }
        Ok(moved)
    }
}
