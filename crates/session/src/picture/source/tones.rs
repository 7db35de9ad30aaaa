//! Tones: a small number for each live cell, which picks its colour. A tone is an age or a count of live neighbours.

use borsh::{BorshDeserialize, BorshSerialize};
use life::{BitPlanes, ChunkKey, Offset, Rule, Sheet};
use rustc_hash::FxHashMap;

use super::surroundings::{Surroundings, shifted};

pub(crate) const TONE_BITS: usize = 6;

/// What a cell's tone, the number that picks its colour, counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Tone {
    Age,
    Neighbours,
}

/// Bit-sliced tones: a sheet for each bit, in each layer of each chunk. A cell that is not alive has tone 0.
#[derive(Clone, Default)]
pub(crate) struct Tones(FxHashMap<ChunkKey, Vec<[Sheet; TONE_BITS]>>);

/// The tones of one chunk.
#[derive(Clone, Copy)]
pub(crate) struct ChunkTones<'a>(&'a [[Sheet; TONE_BITS]]);

impl ChunkTones<'_> {
    pub fn row(self, bit: usize, y: usize, z: usize) -> u64 {
        self.0.get(z).map_or(0, |sheets| sheets[bit].0[y])
    }

    pub fn at(self, x: usize, y: usize, z: usize) -> u8 {
        self.0.get(z).map_or(0, |sheets| {
            let bits = sheets.iter().rev().map(|sheet| (sheet.0[y] >> x) as u8 & 1);
            bits.fold(0, |tone, bit| tone << 1 | bit)
        })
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
        self.0.is_empty()
    }

    pub fn of_chunk(&self, key: ChunkKey) -> ChunkTones<'_> {
        ChunkTones(self.0.get(&key).map_or(&[], Vec::as_slice))
    }

    pub fn of_neighbours(planes: &BitPlanes, rule: &Rule) -> Self {
        let offsets: Vec<Offset> = rule.neighbourhood().offsets(rule.dimensions()).collect();
        let mut tones = Self::default();
        for chunk in planes.chunks() {
            let around = Surroundings::of(planes, chunk.key);
            let mut layers = vec![[Sheet::EMPTY; TONE_BITS]; chunk.layers()];
            for (z, sheets) in layers.iter_mut().enumerate() {
                for (y, &alive) in chunk
                    .alive(z)
                    .iter()
                    .enumerate()
                    .filter(|(_, row)| **row != 0)
                {
                    let rows = around.rows(y, z, |chunk, y, z| chunk.alive_row(y, z));
                    for &offset in &offsets {
                        count_up(sheets, y, shifted(&rows, offset) & alive);
                    }
                }
            }
            tones.0.insert(chunk.key, layers);
        }
        tones
    }

    /// Advances the ages by a generation, to the cells of `planes`. A newborn is 1, and an age
    /// stops at the most that `bits` can hold.
    pub fn grow_older(&mut self, planes: &BitPlanes, bits: usize) {
        let mut earlier = std::mem::take(&mut self.0);
        for chunk in planes.chunks() {
            let new_chunk = || vec![[Sheet::EMPTY; TONE_BITS]; chunk.layers()];
            let mut layers = earlier.remove(&chunk.key).unwrap_or_else(new_chunk);
            for (z, sheets) in layers.iter_mut().enumerate() {
                let sheets = &mut sheets[..bits];
                for (y, alive) in chunk.alive(z).iter().enumerate() {
                    let oldest = sheets.iter().fold(u64::MAX, |all, sheet| all & sheet.0[y]);
                    count_up(sheets, y, !oldest);
                    for sheet in sheets.iter_mut() {
                        sheet.0[y] &= alive;
                    }
                }
            }
            self.0.insert(chunk.key, layers);
        }
    }
}
