//! Finds a node's number from its hash.

use super::{EMPTY, NodeId};

const MIN_SLOTS: usize = 16;

/// Spreads a hash over all its bits, since the index uses both ends.
#[inline(always)]
pub(in crate::life) fn mix(hash: u64) -> u64 {
    (hash ^ hash >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// An open-addressed table that is at most half full.
///
/// A slot has a node's number in its low bits and more of its hash in the rest, so a search
/// seldom has to look at a node that is not the one.
#[derive(Clone)]
pub(in crate::life) struct Index {
    slots: Vec<u32>,
    shift: u32,
}

impl Index {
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

    /// Starts again with room for this many, and adds the nodes from 1 on by their hashes.
    pub fn rebuild(&mut self, nodes: usize, hashes: impl Iterator<Item = u64>) {
        // The old slots go first, so that the two are never in memory together.
        self.slots = Vec::new();
        *self = Self::for_nodes(nodes);
        for (id, hash) in (1..).zip(hashes) {
            self.find_or_add(hash, id, |_| false);
        }
    }

    /// The slot at which a search starts.
    #[inline(always)]
    pub fn home(&self, hash: u64) -> &u32 {
        &self.slots[(hash >> self.shift) as usize]
    }

    /// The first node that a search looks at, if that is in one of its first two slots.
    #[inline(always)]
    pub fn likely(&self, hash: u64) -> NodeId {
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
