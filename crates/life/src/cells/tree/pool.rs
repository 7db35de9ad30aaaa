//! Hash-conses the nodes of one height.

use std::hash::BuildHasher;

use bytemuck::Pod;
use rustc_hash::FxBuildHasher;

use super::{EMPTY, HashIndex, NodeId, mix};

/// Nodes of a fixed number of words, each stored once. Node 0 is all zeros.
#[derive(Clone)]
pub struct NodePool<Word> {
    width: usize,
    words: Vec<Word>,
    count: usize,
    pub index: HashIndex,
}

impl<Word: Pod + Eq> NodePool<Word> {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            words: vec![Word::zeroed(); width],
            count: 1,
            index: HashIndex::for_nodes(1),
        }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// How many nodes the pool can hold before it has to grow.
    pub fn room(&self) -> usize {
        self.index.room().min(self.words.capacity() / self.width)
    }

    pub fn memory_for(&self, count: usize) -> u64 {
        count as u64 * (self.width * size_of::<Word>()) as u64 + HashIndex::memory_for(count)
    }

    #[inline(always)]
    pub fn get(&self, id: NodeId) -> &[Word] {
        &self.words[id as usize * self.width..][..self.width]
    }

    #[inline(always)]
    pub fn hash(item: &[Word]) -> u64 {
        mix(FxBuildHasher.hash_one(bytemuck::cast_slice::<_, u8>(item)))
    }

    pub fn add(&mut self, item: &[Word]) -> NodeId {
        if self.count >= self.index.room() {
            self.rebuild_index(self.count + 1);
        }
        self.add_within_room(item, Self::hash(item))
    }

    #[inline(always)]
    pub fn add_within_room(&mut self, item: &[Word], hash: u64) -> NodeId {
        if item.iter().all(|&word| word == Word::zeroed()) {
            return EMPTY;
        }
        let new = self.count as NodeId;
        let is_same = |id: NodeId| {
            let stored = &self.words[id as usize * item.len()..][..item.len()];
            stored.iter().zip(item).all(|(a, b)| a == b)
        };
        let id = self.index.find_or_add(hash, new, is_same);
        if id == new {
            self.words.extend_from_slice(item);
            self.count += 1;
        }
        id
    }

    pub fn grow_to(&mut self, count: usize) {
        self.words.reserve_exact((count - self.count) * self.width);
        if count > self.index.room() {
            self.rebuild_index(count);
        }
    }

    /// Keeps only the `kept` nodes, and renumbers them from 0. `kept` must be ascending and start with 0.
    pub fn keep_only(&mut self, kept: impl Iterator<Item = usize>) {
        self.count = 0;
        for id in kept {
            let item = id * self.width..(id + 1) * self.width;
            self.words.copy_within(item, self.count * self.width);
            self.count += 1;
        }
        self.words.truncate(self.count * self.width);
        self.words.shrink_to_fit();
        self.rebuild_index(self.count);
    }

    fn rebuild_index(&mut self, room: usize) {
        let items = self.words.chunks_exact(self.width).skip(1);
        self.index.rebuild(room, items.map(Self::hash));
    }
}
