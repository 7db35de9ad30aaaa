//! The chunked engine's storage: bit planes, the links between chunks, and a back buffer.

use super::kernel::Extent;
use crate::cells::{ChunkId, NOWHERE};
use crate::{Axis, BitPlanes, ChunkKey, Offset, Revision, Sheet, UniverseError};

#[derive(Clone, Default)]
pub(super) struct Chunk {
    pub key: ChunkKey,
    pub extent: Extent,
    /// The neighbouring chunk at each offset, across wrapping edges too.
    pub around: [ChunkId; Offset::COUNT],
    /// Bit masks of offsets: those that have a chunk, and those where a chunk could be made.
    pub present: u32,
    pub absent: u32,
}

/// The cells are kept apart from the chunks' links, so that a step can read every chunk's live cells while it writes
/// one chunk's back buffer and fade planes.
#[derive(Clone)]
pub(super) struct Grid {
    pub planes: BitPlanes,
    pub chunks: Vec<Chunk>,
    /// The live cells of the previous generation, until a step overwrites them with the next.
    pub back: Vec<Box<[Sheet]>>,
    /// What the chunks' revisions will be once the buffers are swapped.
    pub back_revisions: Vec<Revision>,
}

impl Grid {
    pub fn new(empty: BitPlanes) -> Self {
        Self {
            back: empty.alive.clone(),
            back_revisions: empty.revisions.clone(),
            chunks: vec![Chunk::default()],
            planes: empty,
        }
    }

    pub fn insert(&mut self, key: ChunkKey) -> Result<ChunkId, UniverseError> {
        let id = self.planes.add_chunk(key)?;
        let layout = self.planes.layout;
        let extent = Extent {
            sides: Axis::ALL.map(|axis| layout.side_at(axis, key.0[axis])),
            last_before: Axis::ALL.map(|axis| layout.side_at(axis, key.0[axis] - 1) - 1),
        };
        self.chunks
            .resize_with(self.planes.alive.len(), Chunk::default);
        self.back.resize_with(self.planes.alive.len(), Box::default);
        self.back_revisions
            .resize(self.planes.alive.len(), Revision::default());
        self.back_revisions[id as usize] = Revision::fresh();
        self.chunks[id as usize] = Chunk {
            key,
            extent,
            ..Chunk::default()
        };
        self.back[id as usize] = Sheet::empty_stack(layout.layers());
        for offset in Offset::all() {
            if let Some(key) = layout.neighbour(key, offset) {
                let neighbour = self.planes.find(key).unwrap_or(NOWHERE);
                self.link(id, offset, neighbour);
                self.link(neighbour, offset.opposite(), id);
            }
        }
        Ok(id)
    }

    pub fn remove(&mut self, id: ChunkId) {
        for (offset, neighbour) in Offset::all().zip(self.chunks[id as usize].around) {
            self.link(neighbour, offset.opposite(), NOWHERE);
        }
        self.chunks[id as usize] = Chunk::default();
        self.back[id as usize] = Box::default();
        self.planes.remove_chunk(id);
    }

    pub fn swap_buffers(&mut self) {
        std::mem::swap(&mut self.planes.alive, &mut self.back);
        std::mem::swap(&mut self.planes.revisions, &mut self.back_revisions);
    }

    /// Whether a chunk has no cell in this generation and had no live cell in the previous one.
    pub fn is_vacant(&self, id: ChunkId) -> bool {
        [&self.planes.alive, &self.back, &self.planes.fade]
            .iter()
            .all(|planes| planes[id as usize].iter().all(Sheet::is_empty))
    }

    fn link(&mut self, from: ChunkId, offset: Offset, to: ChunkId) {
        if from == NOWHERE {
            return;
        }
        let chunk = &mut self.chunks[from as usize];
        let bit = 1 << offset.index();
        chunk.around[offset.index()] = to;
        if to == NOWHERE {
            chunk.absent |= bit;
            chunk.present &= !bit;
        } else {
            chunk.present |= bit;
            chunk.absent &= !bit;
        }
    }
}
