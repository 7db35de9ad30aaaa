//! Stores chunks and keeps their links.

use rustc_hash::FxHashMap;

use super::layout::{Key, Layout};
use crate::life::kernel::{Extent, Sheet};

pub(super) type ChunkId = u32;

/// Stands for every chunk that does not exist. It is always empty, so the kernel needs no test.
pub(super) const NOWHERE: ChunkId = 0;

#[derive(Clone, Default)]
pub(super) struct Chunk {
    pub key: Key,
    pub extent: Extent,
    /// The chunk in each of the 27 directions, across wrapping edges too.
    pub around: [ChunkId; 27],
    /// The directions that have a chunk, and those where one could be made.
    pub present: u32,
    pub absent: u32,
}

/// The planes are apart from the chunks so that a step can read every `front` while it writes
/// one chunk's `back` and `fade`.
#[derive(Clone)]
pub(super) struct Grid {
    pub layout: Layout,
    pub chunks: Vec<Chunk>,
    /// The live cells of this generation.
    pub front: Vec<Box<[Sheet]>>,
    /// The live cells of the generation before, until a step overwrites them with the next.
    pub back: Vec<Box<[Sheet]>>,
    pub fade: Vec<Box<[Sheet]>>,
    index: FxHashMap<Key, ChunkId>,
    unused: Vec<ChunkId>,
}

fn empty_sheets(count: usize) -> Box<[Sheet]> {
    vec![Sheet::EMPTY; count].into_boxed_slice()
}

impl Grid {
    pub fn new(layout: Layout) -> Self {
        Self {
            layout,
            chunks: vec![Chunk::default()],
            front: vec![empty_sheets(layout.layers())],
            back: vec![empty_sheets(layout.layers())],
            fade: vec![empty_sheets(layout.layers() * layout.fade_planes)],
            index: FxHashMap::default(),
            unused: Vec::new(),
        }
    }

    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn find(&self, key: Key) -> Option<ChunkId> {
        self.index.get(&key).copied()
    }

    /// Every chunk, in memory order.
    pub fn ids(&self) -> impl Iterator<Item = ChunkId> {
        (0..).zip(&self.chunks).filter(|(_, chunk)| chunk.present != 0).map(|(id, _)| id)
    }

    pub fn insert(&mut self, key: Key) -> ChunkId {
        let id = self.unused.pop().unwrap_or_else(|| {
            self.chunks.push(Chunk::default());
            for planes in [&mut self.front, &mut self.back, &mut self.fade] {
                planes.push(Box::default());
            }
            self.chunks.len() as ChunkId - 1
        });
        for planes in [&mut self.front, &mut self.back, &mut self.fade] {
            planes[id as usize] = empty_sheets(planes[NOWHERE as usize].len());
        }
        self.index.insert(key, id);
        self.chunks[id as usize] =
            Chunk { key, extent: self.layout.extent(key), ..Chunk::default() };
        for direction in 0..27 {
            if let Some(key) = self.layout.neighbour(key, direction) {
                let neighbour = self.find(key).unwrap_or(NOWHERE);
                self.link(id, direction, neighbour);
                self.link(neighbour, 26 - direction, id);
            }
        }
        id
    }

    pub fn remove(&mut self, id: ChunkId) {
        let Chunk { key, around, .. } = self.chunks[id as usize];
        for (direction, neighbour) in around.into_iter().enumerate() {
            self.link(neighbour, 26 - direction, NOWHERE);
        }
        self.chunks[id as usize] = Chunk::default();
        for planes in [&mut self.front, &mut self.back, &mut self.fade] {
            planes[id as usize] = Box::default();
        }
        self.index.remove(&key);
        self.unused.push(id);
    }

    /// Whether it has no cell in this generation and had no live one in the last.
    pub fn is_vacant(&self, id: ChunkId) -> bool {
        [&self.front, &self.back, &self.fade]
            .iter()
            .all(|planes| planes[id as usize].iter().all(Sheet::is_empty))
    }

    fn link(&mut self, from: ChunkId, direction: usize, to: ChunkId) {
        if from == NOWHERE {
            return;
        }
        let chunk = &mut self.chunks[from as usize];
        chunk.around[direction] = to;
        let (add_to, take_from) = match to {
            NOWHERE => (&mut chunk.absent, &mut chunk.present),
            _ => (&mut chunk.present, &mut chunk.absent),
        };
        *add_to |= 1 << direction;
        *take_from &= !(1 << direction);
    }
}
