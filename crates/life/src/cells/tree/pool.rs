//! Hash-conses the nodes of one height, for the tree builder.

use std::hash::BuildHasher;

use bytemuck::Pod;
use rustc_hash::FxBuildHasher;

use super::{EMPTY, HashIndex, NodeId, mix};

/// Nodes of a fixed number of words, each stored once. Node 0 is all zeros.
pub(super) struct NodePool<Word> {
    width: usize,
    words: Vec<Word>,
    count: usize,
    index: HashIndex,
}

impl<Word: Pod + Eq> NodePool<Word> {
    pub fn new(width: usize) -> Self {
        Self {
            width,
            words: vec![Word::zeroed(); width],
            count: 1,
            index: HashIndex::for_nodes(1, false),
        }
    }

    pub fn memory(&self) -> u64 {
        size_of_val(&self.words[..]) as u64 + HashIndex::memory_for(self.count)
    }

    #[inline(always)]
    pub fn get(&self, id: NodeId) -> &[Word] {
        &self.words[id as usize * self.width..][..self.width]
    }

    pub fn add(&mut self, item: &[Word]) -> NodeId {
        if item.iter().all(|&word| word == Word::zeroed()) {
            return EMPTY;
        }
        if self.count >= self.index.room() {
            self.grow_index();
        }
        let new = self.count as NodeId;
        let is_same = |id| self.get(id).iter().zip(item).all(|(a, b)| a == b);
        let id = self
            .index
            .slots()
            .find_or_add(hash(item), new, false, is_same);
        if id == new {
            self.words.extend_from_slice(item);
            self.count += 1;
        }
        id
    }

    fn grow_index(&mut self) {
        self.index.reset(self.count + 1, false);
        for id in 1..self.count as NodeId {
            let hash = hash(self.get(id));
            self.index.slots().find_or_add(hash, id, false, |_| false);
        }
    }
}

#[inline(always)]
fn hash<Word: Pod>(item: &[Word]) -> u64 {
    mix(FxBuildHasher.hash_one(bytemuck::cast_slice::<_, u8>(item)))
}
