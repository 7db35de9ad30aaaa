//! A chunk's place in the world, and its links to its neighbours.

use super::extent::Extent;
use super::seams::Seam;
use crate::cells::ChunkId;
use crate::{ChunkKey, Offset};

#[derive(Clone, Default)]
pub struct Chunk {
    pub key: ChunkKey,
    pub extent: Extent,
    /// The neighbouring chunk at each offset, across wrapping edges too.
    pub around: [ChunkId; Offset::COUNT],
    /// Bit masks of offsets: those that have a chunk, and those where a chunk could be made or that have a seam.
    pub present: u32,
    pub absent: u32,
    pub seams: Box<[Seam]>,
}
