//! A hash index that finds a node's ID from its hash.

use super::{EMPTY, NodeId};

const MIN_SLOTS: usize = 16;

/// Spreads a hash over all 64 bits, since the index uses both its high and its low bits.
#[inline(always)]
pub fn mix(hash: u64) -> u64 {
    (hash ^ hash >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// An open-addressed hash table of node IDs that is at most half full.
///
/// A slot has a node's ID in its low bits and a tag from the node's hash in the rest, so a lookup seldom
/// has to read a node that does not match.
#[derive(Clone)]
pub struct HashIndex {
    slots: Vec<u32>,
    shift: u32,
}

impl HashIndex {
    pub fn for_nodes(nodes: usize) -> Self {
        let slots = Self::slots_for(nodes);
        Self {
            slots: vec![EMPTY; slots],
            shift: u64::BITS - slots.ilog2(),
        }
    }

    fn slots_for(nodes: usize) -> usize {
        (2 * nodes).next_power_of_two().max(MIN_SLOTS)
    }

    pub fn memory_for(nodes: usize) -> u64 {
        Self::slots_for(nodes) as u64 * size_of::<u32>() as u64
    }

    pub fn room(&self) -> usize {
        self.slots.len() / 2
    }

    /// Replaces the table with one sized for `nodes`, and inserts the IDs 1, 2, 3... under `hashes`.
    pub fn rebuild(&mut self, nodes: usize, hashes: impl Iterator<Item = u64>) {
        // Free the old slots first, so that both tables are never in memory together.
        self.slots = Vec::new();
        *self = Self::for_nodes(nodes);
        for (id, hash) in (1..).zip(hashes) {
            self.find_or_add(hash, id, |_| false);
        }
    }

    /// The slot that a lookup probes first, for prefetching.
    #[inline(always)]
    pub fn first_slot(&self, hash: u64) -> &u32 {
        &self.slots[(hash >> self.shift) as usize]
    }

    /// The node that a lookup will probably compare, for prefetching. [`EMPTY`] unless one of the first two
    /// slots has the right tag.
    #[inline(always)]
    pub fn first_candidate(&self, hash: u64) -> NodeId {
        let mask = self.id_mask();
        let place = (hash >> self.shift) as usize;
        let first = self.slots[place] ^ self.tag(hash);
        let second = self.slots[(place + 1) & mask as usize] ^ self.tag(hash);
        // A slot with another tag gives a number above the mask.
        let id = first.min(second);
        if id <= mask { id } else { EMPTY }
    }

    /// The node that `is_same` accepts. If there is none, `new` is added and returned.
    #[inline(always)]
    pub fn find_or_add(
        &mut self,
        hash: u64,
        new: NodeId,
        is_same: impl Fn(NodeId) -> bool,
    ) -> NodeId {
        let tag = self.tag(hash);
        let mask = self.id_mask();
        let mut place = (hash >> self.shift) as usize;
        loop {
            let slot = &mut self.slots[place];
            if *slot == EMPTY {
                *slot = tag | new;
                return new;
            }
            let id = *slot ^ tag;
            if id <= mask && is_same(id) {
                return id;
            }
            place = (place + 1) & mask as usize;
        }
    }

    #[inline(always)]
    fn id_mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    #[inline(always)]
    fn tag(&self, hash: u64) -> u32 {
        hash as u32 & !self.id_mask()
    }
}
