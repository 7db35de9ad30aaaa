//! A hash table of the branch nodes at one height, with their memoized results.

use crate::cells::{HashIndex, mix};
use crate::engine::x86::prefetch_value;
use crate::{EMPTY, NodeId};

/// Says how far ahead a node's result is: `n + 1` for `2^n` generations, or else [`UNKNOWN`] or [`WANTED`].
pub(super) type Memo = u8;
pub(super) const UNKNOWN: Memo = 0;
pub(super) const WANTED: Memo = Memo::MAX;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Node<const N: usize> {
    pub children: [NodeId; N],
    /// The node's middle some generations later, which is a node one level lower.
    pub result: NodeId,
    pub memo: Memo,
    /// Whether the result has been asked for again since the last collection.
    pub is_reused: bool,
}

impl<const N: usize> Node<N> {
    fn new(children: [NodeId; N]) -> Self {
        Self {
            children,
            result: EMPTY,
            memo: UNKNOWN,
            is_reused: false,
        }
    }

    /// Prefetches both ends of the node, which may lie across two cache lines.
    #[inline(always)]
    pub fn prefetch(&self) {
        prefetch_value(&self.children);
        prefetch_value(&self.memo);
    }
}

pub(super) struct NodeTable<const N: usize> {
    pub nodes: Vec<Node<N>>,
    index: HashIndex,
}

impl<const N: usize> NodeTable<N> {
    pub fn new() -> Self {
        Self {
            nodes: vec![Node::new([EMPTY; N])],
            index: HashIndex::for_nodes(1),
        }
    }

    /// How many nodes the table can hold before it has to grow.
    pub fn room(&self) -> usize {
        self.index.room().min(self.nodes.capacity())
    }

    pub fn memory_for(count: usize) -> u64 {
        count as u64 * size_of::<Node<N>>() as u64 + HashIndex::memory_for(count)
    }

    pub fn grow_to(&mut self, count: usize) {
        self.nodes.reserve_exact(count - self.nodes.len());
        if count > self.index.room() {
            self.rebuild_index(count);
        }
    }

    pub fn rebuild_index(&mut self, room: usize) {
        let hashes = self.nodes[1..].iter().map(|node| hash(&node.children));
        self.index.rebuild(room, hashes);
    }

    pub fn add(&mut self, children: &[NodeId; N]) -> NodeId {
        if self.nodes.len() >= self.room() {
            self.grow_to(self.nodes.len() + self.nodes.len().div_ceil(8));
        }
        self.add_within_room(children, hash(children))
    }

    /// Finds or adds a node for each key, and appends the ids to `ids`. There must be room for all the keys.
    ///
    /// Nearly all of HashLife's time is spent waiting for memory here, so the lookups are prefetched together.
    pub fn add_all(&mut self, keys: &[[NodeId; N]], hashes: &mut Vec<u64>, ids: &mut Vec<NodeId>) {
        hashes.clear();
        hashes.extend(keys.iter().map(|children| {
            let hash = hash(children);
            prefetch_value(self.index.first_slot(hash));
            hash
        }));
        for &hash in hashes.iter() {
            self.nodes[self.index.first_candidate(hash) as usize].prefetch();
        }
        let found = keys.iter().zip(hashes.iter());
        ids.extend(found.map(|(children, &hash)| self.add_within_room(children, hash)));
    }

    #[inline(always)]
    fn add_within_room(&mut self, children: &[NodeId; N], hash: u64) -> NodeId {
        if *children == [EMPTY; N] {
            return EMPTY;
        }
        let new = self.nodes.len() as NodeId;
        let is_same = |id: NodeId| self.nodes[id as usize].children == *children;
        let id = self.index.find_or_add(hash, new, is_same);
        if id == new {
            self.nodes.push(Node::new(*children));
        }
        id
    }
}

#[inline(always)]
fn hash<const N: usize>(children: &[NodeId; N]) -> u64 {
    const ODD_NUMBERS: [u64; 4] = [
        0xD6E8_FEB8_6659_FD93,
        0xA076_1D64_78BD_642F,
        0xE703_7ED1_A0B4_28DB,
        0x8EBC_6AF0_9C88_C6E3,
    ];
    let pairs = children.as_chunks::<2>().0.iter();
    let words = pairs.map(|&[low, high]| u64::from(low) | u64::from(high) << 32);
    let products = words
        .zip(ODD_NUMBERS)
        .map(|(word, odd)| word.wrapping_mul(odd));
    mix(products.fold(0, u64::wrapping_add))
}
