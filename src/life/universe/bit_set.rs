//! A set of chunks that comes out in memory order.

use super::grid::ChunkId;

#[derive(Clone, Default)]
pub(super) struct BitSet(Vec<u64>);

impl BitSet {
    pub fn make_room(&mut self, chunk: ChunkId) {
        self.0.resize(self.0.len().max(chunk as usize / 64 + 1), 0);
    }

    #[inline]
    pub fn insert(&mut self, chunk: ChunkId) {
        self.0[chunk as usize / 64] |= 1 << (chunk % 64);
    }

    pub fn contains(&self, chunk: ChunkId) -> bool {
        self.0[chunk as usize / 64] >> (chunk % 64) & 1 == 1
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn insert_all(&mut self, other: &Self) {
        for (word, other) in self.0.iter_mut().zip(&other.0) {
            *word |= other;
        }
    }

    #[inline]
    pub fn drain(&mut self, mut visit: impl FnMut(ChunkId)) {
        for (first, word) in (0..).step_by(64).zip(&mut self.0) {
            set_bits(std::mem::take(word)).for_each(|bit| visit(first + bit));
        }
    }
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(super) fn set_bits(mut bits: u64) -> impl Iterator<Item = u32> {
    // Counting first lets `extend` reserve once and skip its capacity checks.
    (0..bits.count_ones()).map(move |_| {
        let lowest = bits.trailing_zeros();
        bits &= bits - 1;
        lowest
    })
}
