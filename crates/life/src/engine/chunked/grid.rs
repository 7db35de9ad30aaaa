//! The chunked engine's storage: bit planes, the links between chunks, and a back buffer.

use fearless_simd::dispatch;

use super::chunk::Chunk;
use super::extent::Extent;
use super::kernel::Task;
use super::seams::{Seam, ghost_count};
use crate::cells::{ChunkId, NOWHERE};
use crate::{Axis, BitPlanes, ChunkKey, Offset, Revision, Sheet, UniverseError};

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
    /// The number of ghost chunks, which is also the last one's ID.
    ghosts: ChunkId,
}

impl Grid {
    pub fn new(mut empty: BitPlanes) -> Self {
        let ghosts = ghost_count(&empty.layout);
        for _ in 0..ghosts {
            empty.add_unlisted_chunk();
        }
        Self {
            back: empty.alive.clone(),
            back_revisions: empty.revisions.clone(),
            chunks: vec![Chunk::default(); empty.alive.len()],
            ghosts,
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
        let seams: Box<[Seam]> = Offset::all()
            .filter_map(|offset| Seam::new(&layout, key, extent, offset))
            .collect();
        self.chunks[id as usize] = Chunk {
            key,
            extent,
            absent: seams.iter().map(|seam| 1 << seam.offset.index()).sum(),
            seams,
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

    /// Links the first tasks' chunks to ghosts of the cells beyond their seams, and returns how many tasks are ready.
    pub fn fill_ghosts(&mut self, tasks: &[Task]) -> usize {
        if self.ghosts == 0 {
            return tasks.len();
        }
        dispatch!(self.planes.instruction_set.level(), _ => {
            let mut ghost = NOWHERE;
            for (ready, &(id, _)) in tasks.iter().enumerate() {
                let chunk = &mut self.chunks[id as usize];
                if ghost + chunk.seams.len() as ChunkId > self.ghosts {
                    return ready;
                }
                for seam in &chunk.seams {
                    ghost += 1;
                    seam.copy(&mut self.planes, chunk.extent, ghost);
                    chunk.around[seam.offset.index()] = ghost;
                }
            }
            tasks.len()
        })
    }

    /// Whether the world is bounded and has every chunk.
    pub fn is_full(&self) -> bool {
        let layout = &self.planes.layout;
        layout.topology.is_bounded()
            && self.planes.chunk_count() as u64 == layout.count_covering(layout.topology.bounds())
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
