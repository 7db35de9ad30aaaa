//! What a picture is made from: the cells of one or two generations, and their tones (ages or neighbour counts).

mod history;

use borsh::{BorshDeserialize, BorshSerialize};
pub(super) use history::{HistoryNeeds, RecentHistory};
use life::{BitPlanes, ChunkKey, ChunkTones, ChunkView, Tones};

/// The most bits of a tone in a picture.
pub(super) const TONE_BITS: usize = 6;

/// What a cell's tone, the number that picks its colour, counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, BorshSerialize, BorshDeserialize)]
pub enum Tone {
    Age,
    Neighbours,
}

/// The cells and tones that are shown of one generation.
#[derive(Clone, Copy)]
pub(crate) struct ShownCells<'a> {
    pub planes: &'a BitPlanes,
    pub tones: &'a Tones,
}

#[derive(Clone, Copy)]
pub(crate) struct PictureSource<'a> {
    pub now: ShownCells<'a>,
    /// The previous generation, if the picture has motion.
    pub before: Option<ShownCells<'a>>,
}

/// A chunk in the current and previous generations. Without motion, `before` is `now`.
#[derive(Clone, Copy)]
pub(crate) struct ChunkPair<'a> {
    pub now: ChunkView<'a>,
    pub before: ChunkView<'a>,
    tones_now: ChunkTones<'a>,
    tones_before: ChunkTones<'a>,
}

impl<'a> PictureSource<'a> {
    /// Makes the source of a picture with no motion.
    pub fn plain(planes: &'a BitPlanes, tones: &'a Tones) -> Self {
        Self {
            now: ShownCells { planes, tones },
            before: None,
        }
    }

    pub fn chunk_at(self, key: ChunkKey) -> ChunkPair<'a> {
        let before = self.before.unwrap_or(self.now);
        ChunkPair {
            now: self.now.planes.chunk_at(key),
            before: before.planes.chunk_at(key),
            tones_now: self.now.tones.of_chunk(key),
            tones_before: before.tones.of_chunk(key),
        }
    }

    /// Returns the chunks of either generation. Some may be empty.
    pub fn chunks(self) -> impl Iterator<Item = ChunkPair<'a>> {
        let earlier = self
            .before
            .into_iter()
            .flat_map(|before| before.planes.chunks());
        let gone = earlier.filter(move |chunk| !self.now.planes.has_chunk(chunk.key));
        let all = self.now.planes.chunks().chain(gone);
        all.map(move |chunk| self.chunk_at(chunk.key))
    }

    pub fn has_tones(self) -> bool {
        !self.now.tones.is_empty() || self.before.is_some_and(|before| !before.tones.is_empty())
    }
}

impl ChunkPair<'_> {
    /// Returns a row's cells that are filled in either generation.
    pub fn filled_row(&self, y: usize, z: usize) -> u64 {
        self.now.filled_row(y, z) | self.before.filled_row(y, z)
    }

    /// Returns one bit of the tones in a row. A cell that has just died keeps the tone that it had.
    pub fn tone_row(&self, bit: usize, y: usize, z: usize) -> u64 {
        self.tones_now.row(bit, y, z) | self.tones_before.row(bit, y, z) & !self.now.alive_row(y, z)
    }

    pub fn tone(&self, x: usize, y: usize, z: usize) -> u8 {
        if self.now.alive_row(y, z) >> x & 1 == 1 {
            self.tones_now.at(x, y, z)
        } else {
            self.tones_before.at(x, y, z)
        }
    }
}
