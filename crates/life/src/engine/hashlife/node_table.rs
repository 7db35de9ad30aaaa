//! A hash table of the nodes at one height. Several threads may find and add nodes at once.
//!
//! A node's *key* is a few words: a leaf's cells, or a branch's children in pairs. A branch has one more word, its
//! [`Memo`](super::memo::Memo). The methods that take a [`NodeSize`] are inlined, so that a caller which knows the size
//! gets unrolled loops.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use rayon::prelude::*;

use crate::cells::{HashIndex, Slots, extend_with_zeros, mix};
use crate::engine::x86::prefetch_address;
use crate::{EMPTY, NodeId};

/// The most keys that [`NodeTable::add_all`] takes at once.
pub(super) const MAX_KEYS: usize = 512;

/// The most IDs that a thread reserves beyond those that it needs at once.
const MAX_EXTRA_IDS: usize = 4096;

/// The number of nodes whose places in the index are prefetched together while it is rebuilt.
const REINDEXED_TOGETHER: usize = 64;

/// The number of words in a node's key, and in the whole node.
#[derive(Clone, Copy)]
pub(super) struct NodeSize {
    pub key: usize,
    pub whole: usize,
}

impl NodeSize {
    pub const fn of_leaf(words: usize) -> Self {
        Self {
            key: words,
            whole: words,
        }
    }

    pub const fn of_branch(children: usize) -> Self {
        Self {
            key: children / 2,
            whole: children / 2 + 1,
        }
    }
}

/// One thread's buffers for [`NodeTable::add_all`].
pub(super) struct Lookups {
    /// Whether another thread may be adding nodes too.
    pub is_shared: bool,
    hashes: [u64; MAX_KEYS],
    missed: [u16; MAX_KEYS],
}

impl Lookups {
    pub const NEW: Self = Self {
        is_shared: false,
        hashes: [0; MAX_KEYS],
        missed: [0; MAX_KEYS],
    };
}

/// A table's nodes. Loops read through this copy, which unlike the table itself can stay in registers.
#[derive(Clone, Copy)]
pub(super) struct NodeSlice<'a> {
    size: NodeSize,
    words: &'a [AtomicU64],
}

impl<'a> NodeSlice<'a> {
    #[inline(always)]
    pub fn get(self, id: NodeId) -> &'a [AtomicU64] {
        let first = id as usize * self.size.whole;
        &self.words[first..first + self.size.whole]
    }

    /// Prefetches both ends of a node, which may lie across two cache lines.
    #[inline(always)]
    pub fn prefetch(self, id: NodeId) {
        let first = self
            .words
            .as_ptr()
            .wrapping_add(id as usize * self.size.whole);
        prefetch_address(first);
        prefetch_address(first.wrapping_add(self.size.whole - 1));
    }

    #[inline(always)]
    fn has_key(self, id: NodeId, key: &[u64]) -> bool {
        let node = self.get(id);
        let mut differences = 0;
        for word in 0..self.size.key {
            differences |= node[word].load(Relaxed) ^ key[word];
        }
        differences == 0
    }

    #[inline(always)]
    fn set_key(self, id: NodeId, key: impl Fn(usize) -> u64) {
        for (word, stored) in self.get(id)[..self.size.key].iter().enumerate() {
            stored.store(key(word), Relaxed);
        }
    }

    /// Finds a node, or else adds it with the ID `next` and increments that. The key must not be all zeros.
    #[inline(always)]
    fn find_or_add(
        self,
        index: Slots,
        key: &[u64],
        hash: u64,
        next: &mut NodeId,
        is_shared: bool,
    ) -> NodeId {
        // The key is written first, since other threads can read it as soon as the index has the ID.
        self.set_key(*next, |word| key[word]);
        let id = index.find_or_add(
            hash,
            *next,
            is_shared,
            #[inline(always)]
            |id| self.has_key(id, key),
        );
        if id == *next {
            *next += 1;
        } else {
            self.set_key(*next, |_| 0);
        }
        id
    }
}

pub(super) struct NodeTable {
    pub size: NodeSize,
    /// The nodes. Node 0 is the empty node, and an ID that was reserved but not used has a key of zeros too.
    words: Vec<AtomicU64>,
    room: usize,
    /// The first ID that has not been reserved.
    reserved: AtomicU32,
    index: HashIndex,
}

impl NodeTable {
    pub fn new(size: NodeSize) -> Self {
        Self {
            size,
            words: (0..size.whole).map(|_| AtomicU64::default()).collect(),
            room: 1,
            reserved: 1.into(),
            index: HashIndex::for_nodes(1, false),
        }
    }

    /// The number of IDs that are used or reserved.
    pub fn count(&self) -> usize {
        self.reserved.load(Relaxed) as usize
    }

    /// How many nodes the table can hold before it has to grow.
    pub fn room(&self) -> usize {
        self.room
    }

    pub fn memory_for(&self, count: usize) -> u64 {
        count as u64 * (self.size.whole * size_of::<u64>()) as u64 + HashIndex::memory_for(count)
    }

    /// The nodes. `size` must be the table's own.
    #[inline(always)]
    pub fn nodes(&self, size: NodeSize) -> NodeSlice<'_> {
        NodeSlice {
            size,
            words: &self.words,
        }
    }

    /// Gives the table room for `count` nodes, on all threads if `is_parallel`.
    pub fn grow_to(&mut self, count: usize, is_parallel: bool) {
        let more = (count - self.room) * self.size.whole;
        extend_with_zeros(&mut self.words, more, is_parallel);
        self.room = count;
        if count > self.index.room() {
            self.rebuild_index(is_parallel);
        }
    }

    /// Keeps only the `kept` nodes, and renumbers them from 0. `kept` must be ascending and start with 0.
    pub fn keep_only(&mut self, kept: impl Iterator<Item = usize>, update: impl Fn(&[AtomicU64])) {
        let mut count = 0;
        for id in kept {
            let moved = self.nodes(self.size).get(count);
            for (to, from) in moved.iter().zip(self.nodes(self.size).get(id as NodeId)) {
                to.store(from.load(Relaxed), Relaxed);
            }
            update(moved);
            count += 1;
        }
        self.reserved = count.into();
        self.room = count as usize;
        self.words.truncate(self.room * self.size.whole);
        self.words.shrink_to_fit();
        self.rebuild_index(false);
    }

    fn rebuild_index(&mut self, is_parallel: bool) {
        self.index.reset(self.room, is_parallel);
        let count = self.count();
        let reindex = |group: usize| {
            let ids = group * REINDEXED_TOGETHER..count.min((group + 1) * REINDEXED_TOGETHER);
            match self.size.key {
                2 => self.reindex(
                    NodeSize {
                        key: 2,
                        ..self.size
                    },
                    ids,
                    is_parallel,
                ),
                _ => self.reindex(self.size, ids, is_parallel),
            }
        };
        let groups = 0..count.div_ceil(REINDEXED_TOGETHER);
        if is_parallel {
            groups.into_par_iter().with_min_len(64).for_each(reindex);
        } else {
            groups.for_each(reindex);
        }
    }

    #[inline(always)]
    fn reindex(&self, size: NodeSize, ids: Range<usize>, is_shared: bool) {
        let (nodes, index) = (self.nodes(size), self.index.slots());
        let mut hashes = [None; REINDEXED_TOGETHER];
        for (id, hashed) in ids.clone().zip(&mut hashes) {
            let key = nodes.get(id as NodeId)[..size.key].iter();
            let key = key.map(|word| word.load(Relaxed));
            if key.clone().fold(0, |all, word| all | word) != 0 {
                index.prefetch(*hashed.insert(hash(key)));
            }
        }
        for (id, hash) in ids.zip(hashes) {
            if let Some(hash) = hash {
                index.find_or_add(hash, id as NodeId, is_shared, |_| false);
            }
        }
    }

    /// Makes `spare` hold at least `count` IDs that no other thread will use. Returns whether the table has the room.
    #[inline(always)]
    pub fn reserve(&self, spare: &mut Range<NodeId>, count: usize) -> bool {
        if spare.len() >= count {
            return true;
        }
        let extra = MAX_EXTRA_IDS.min(self.room / 64);
        let end = |first: NodeId| self.room.min(first as usize + count + extra) as NodeId;
        let take = |first: NodeId| (first as usize + count <= self.room).then(|| end(first));
        let Ok(first) = self.reserved.fetch_update(Relaxed, Relaxed, take) else {
            return false;
        };
        let start = if first == spare.end {
            spare.start
        } else {
            first
        };
        *spare = start..end(first);
        true
    }

    /// Finds or adds one node, growing the table if need be.
    pub fn add(&mut self, key: &[u64]) -> NodeId {
        if key.iter().all(|&word| word == 0) {
            return EMPTY;
        }
        if self.count() == self.room {
            self.grow_to(self.room + self.room.div_ceil(8), false);
        }
        let mut next = self.count() as NodeId;
        let id = self.nodes(self.size).find_or_add(
            self.index.slots(),
            key,
            hash(key.iter().copied()),
            &mut next,
            false,
        );
        self.reserved = next.into();
        id
    }

    /// Finds or adds a node for each key, and writes the IDs to `ids`. `spare` must have an ID for every key.
    ///
    /// HashLife spends most of its time here, waiting for memory or for mispredicted branches. Each pass therefore
    /// prefetches for the next, and only the keys that are not where they were guessed to be take any branch.
    #[inline(always)]
    pub fn add_all(
        &self,
        size: NodeSize,
        keys: &[u64],
        spare: &mut Range<NodeId>,
        lookups: &mut Lookups,
        ids: &mut [NodeId],
    ) {
        let (nodes, index) = (self.nodes(size), self.index.slots());
        let Lookups {
            is_shared,
            hashes,
            missed,
        } = lookups;
        let hashes = &mut hashes[..ids.len()];
        let keys = &keys[..ids.len() * size.key];
        for (key, hashed) in keys.chunks_exact(size.key).zip(&mut *hashes) {
            *hashed = hash(key.iter().copied());
            index.prefetch(*hashed);
        }
        for (id, &hash) in ids.iter_mut().zip(&*hashes) {
            *id = index.guess(hash);
            nodes.prefetch(*id);
        }
        let mut misses = 0;
        for (place, (key, &id)) in (0..).zip(keys.chunks_exact(size.key).zip(&*ids)) {
            missed[misses % MAX_KEYS] = place;
            misses += usize::from(!nodes.has_key(id, key));
        }
        let mut next = spare.start;
        for place in missed[..misses].iter().map(|&place| usize::from(place)) {
            let key = &keys[place * size.key..][..size.key];
            // An empty key is missed only when another node shares its tag.
            ids[place] = if key.iter().fold(0, |all, word| all | word) == 0 {
                EMPTY
            } else {
                nodes.find_or_add(index, key, hashes[place], &mut next, *is_shared)
            };
        }
        spare.start = next;
    }
}

#[inline(always)]
fn hash(key: impl Iterator<Item = u64>) -> u64 {
    const ODD_NUMBERS: [u64; 4] = [
        0xD6E8_FEB8_6659_FD93,
        0xA076_1D64_78BD_642F,
        0xE703_7ED1_A0B4_28DB,
        0x8EBC_6AF0_9C88_C6E3,
    ];
    // The rotation brings a word's highest bits, which a product barely spreads, down to where the next one does.
    let step = |sum: u64, (place, word): (usize, u64)| {
        (sum.rotate_left(26) ^ word).wrapping_mul(ODD_NUMBERS[place % 4])
    };
    mix(key.enumerate().fold(0, step))
}
