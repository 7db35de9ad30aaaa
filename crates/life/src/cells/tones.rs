//! Tones: a small number for each live cell, which picks its colour. A tone is an age or a count of live neighbours.

use fearless_simd::dispatch;
use rustc_hash::FxHashMap;

use super::chunk_view::spread_bits;
use super::surroundings::{Surroundings, shifted};
use crate::{BitPlanes, Bounds, ChunkKey, Layout, Offset, Position, Rule, SIDE, Sheet};

/// The bits that can count all 26 of a cell's neighbours.
const NEIGHBOUR_BITS: usize = 5;

/// Bit-sliced tones. A cell that is not alive has tone 0.
#[derive(Clone, Default)]
pub struct Tones {
    bits: usize,
    /// For each chunk and each of its layers, a sheet for each bit.
    chunks: FxHashMap<ChunkKey, Vec<Sheet>>,
}

/// The tones of one chunk.
#[derive(Clone, Copy)]
pub struct ChunkTones<'a> {
    bits: usize,
    sheets: &'a [Sheet],
}

impl<'a> ChunkTones<'a> {
    #[inline]
    fn layer(self, z: usize) -> &'a [Sheet] {
        let sheets = self.sheets.get(z * self.bits..(z + 1) * self.bits);
        sheets.unwrap_or_default()
    }

    #[inline]
    pub fn row(self, bit: usize, y: usize, z: usize) -> u64 {
        self.layer(z).get(bit).map_or(0, |sheet| sheet.0[y])
    }

    #[inline]
    pub fn at(self, x: usize, y: usize, z: usize) -> u8 {
        let sheets = self.layer(z).iter().rev();
        sheets.fold(0, |tone, sheet| tone << 1 | (sheet.0[y] >> x) as u8 & 1)
    }
}

/// Adds 1 in the columns of `carry`.
fn count_up(sheets: &mut [Sheet], y: usize, mut carry: u64) {
    for sheet in sheets {
        let overflow = sheet.0[y] & carry;
        sheet.0[y] ^= carry;
        carry = overflow;
    }
}

impl Tones {
    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    pub fn of_chunk(&self, key: ChunkKey) -> ChunkTones<'_> {
        ChunkTones {
            bits: self.bits,
            sheets: self.chunks.get(&key).map_or(&[], Vec::as_slice),
        }
    }

    /// The tone of one cell. `layout` is that of the planes that the tones were made from.
    #[inline]
    pub fn at(&self, layout: &Layout, position: Position) -> u8 {
        let (place, x) = layout.locate(position);
        self.of_chunk(place.key).at(x, place.y, place.z)
    }

    /// The tones of a box of cells, with x changing fastest.
    pub fn in_box(&self, layout: &Layout, region: Bounds) -> Vec<u8> {
        let mut tones = vec![0; region.volume()];
        for key in layout.keys_covering(region) {
            let chunk = self.of_chunk(key);
            let first = layout.first_cell(key);
            let part = region.intersection(Bounds::of_sides(first, layout.sides));
            let columns = (part.min[0] - first[0]) as usize..=(part.max[0] - first[0]) as usize;
            for start in part.row_starts() {
                let [y, z] = [1, 2].map(|axis| (start[axis] - first[axis]) as usize);
                let row = spread_bits(chunk.layer(z).iter().map(|sheet| sheet.0[y]));
                let row = &row[columns.clone()];
                tones[region.index_of(start)..][..row.len()].copy_from_slice(row);
            }
        }
        tones
    }

    /// Counts the live cells that touch each live cell, in the directions that the rule looks in.
    pub fn of_neighbours(planes: &BitPlanes, rule: &Rule) -> Self {
        let offsets: Vec<Offset> = rule.neighbourhood().offsets(rule.dimensions()).collect();
        let mut chunks = FxHashMap::default();
        for chunk in planes.chunks() {
            let around = Surroundings::of(planes, chunk.key);
            let mut layers = vec![Sheet::EMPTY; NEIGHBOUR_BITS * chunk.layers()];
            for (z, sheets) in layers.chunks_mut(NEIGHBOUR_BITS).enumerate() {
                let rows = chunk.alive(z).iter().enumerate();
                for (y, &alive) in rows.filter(|(_, row)| **row != 0) {
                    let rows = around.rows(y, z, |chunk, y, z| chunk.alive_row(y, z));
                    for &offset in &offsets {
                        count_up(sheets, y, shifted(&rows, offset) & alive);
                    }
                }
            }
            chunks.insert(chunk.key, layers);
        }
        Self {
            bits: NEIGHBOUR_BITS,
            chunks,
        }
    }

    /// Advances the ages by a generation, to the cells of `planes`. A newborn is 1, and an age stops at the most
    /// that `bits` can hold. Every call must give the same `bits`.
    pub fn grow_older(&mut self, planes: &BitPlanes, bits: usize) {
        self.bits = bits;
        let mut earlier = std::mem::take(&mut self.chunks);
        for chunk in planes.chunks() {
            let new_chunk = || vec![Sheet::EMPTY; bits * chunk.layers()];
            let mut layers = earlier.remove(&chunk.key).unwrap_or_else(new_chunk);
            dispatch!(planes.instruction_set.level(), _ => for (z, sheets) in layers.chunks_mut(bits).enumerate() {
                let mut alive = Sheet::EMPTY;
                alive.add(chunk.alive(z));
                let mut carry = [0; SIDE];
                for sheet in &*sheets {
                    for (carry, row) in carry.iter_mut().zip(&sheet.0) {
                        *carry |= !row;
                    }
                }
                for sheet in sheets {
                    for ((row, carry), alive) in sheet.0.iter_mut().zip(&mut carry).zip(&alive.0) {
                        (*row, *carry) = ((*row ^ *carry) & alive, *row & *carry);
                    }
                }
            });
            self.chunks.insert(chunk.key, layers);
        }
    }
}
