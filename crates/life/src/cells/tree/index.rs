//! A hash index that finds a node's ID from its hash.

use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::{Acquire, Release};

use rayon::prelude::*;

use super::{EMPTY, NodeId};
use crate::engine::x86::prefetch_address;

const BUCKET_SLOTS: usize = 4;
const MIN_SLOTS: usize = 16;

/// Spreads a hash over all 64 bits, since the index uses both its high and its low bits.
#[inline(always)]
pub fn mix(hash: u64) -> u64 {
    (hash ^ hash >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15)
}

/// Appends `more` default values to `items`. Fresh memory is slow to touch, so all threads do it if `is_parallel`.
pub fn extend_with_zeros<T: Default + Send>(items: &mut Vec<T>, more: usize, is_parallel: bool) {
    items.reserve_exact(more);
    if is_parallel {
        let places = (0..more)
            .into_par_iter()
            .with_min_len(100_000 / size_of::<T>());
        items.par_extend(places.map(|_| T::default()));
    } else {
        items.extend((0..more).map(|_| T::default()));
    }
}

/// Slots that lie in one cache line, and are filled in order.
#[derive(Default)]
#[repr(align(16))]
struct Bucket([AtomicU32; BUCKET_SLOTS]);

/// An open-addressed hash table of node IDs that is at most half full. Several threads may add to it at once.
///
/// A slot has a node's ID in its low bits and a tag from the node's hash in the rest, so a lookup seldom
/// has to read a node that does not match.
pub struct HashIndex {
    buckets: Vec<Bucket>,
    shift: u32,
    id_mask: u32,
}

impl HashIndex {
    /// An empty index with room for `nodes`, which is cleared on all threads if `is_parallel`.
    pub fn for_nodes(nodes: usize, is_parallel: bool) -> Self {
        let slots = Self::slots_for(nodes);
        let mut buckets = Vec::new();
        extend_with_zeros(&mut buckets, slots / BUCKET_SLOTS, is_parallel);
        Self {
            shift: u64::BITS - buckets.len().ilog2(),
            buckets,
            id_mask: (slots / 2 - 1) as u32,
        }
    }

    fn slots_for(nodes: usize) -> usize {
        (2 * nodes).next_power_of_two().max(MIN_SLOTS)
    }

    pub fn memory_for(nodes: usize) -> u64 {
        Self::slots_for(nodes) as u64 * size_of::<u32>() as u64
    }

    /// How many nodes the index can hold. Every ID must be below this number.
    pub fn room(&self) -> usize {
        self.id_mask as usize + 1
    }

    /// Empties the index, and sizes it for `nodes`.
    pub fn reset(&mut self, nodes: usize, is_parallel: bool) {
        // The old slots are freed first, so that both tables are never in memory together.
        self.buckets = Vec::new();
        *self = Self::for_nodes(nodes, is_parallel);
    }

    #[inline(always)]
    pub fn slots(&self) -> Slots<'_> {
        Slots {
            buckets: &self.buckets,
            shift: self.shift,
            id_mask: self.id_mask,
        }
    }
}

/// An index's slots. Loops read through this copy, which unlike the index itself can stay in registers.
#[derive(Clone, Copy)]
pub struct Slots<'a> {
    buckets: &'a [Bucket],
    shift: u32,
    id_mask: u32,
}

impl Slots<'_> {
    #[inline(always)]
    pub fn prefetch(self, hash: u64) {
        prefetch_address(self.buckets.as_ptr().wrapping_add(self.place(hash)));
    }

    /// The node that most probably has this hash, or else [`EMPTY`]. Nothing here branches on what is found.
    #[inline(always)]
    pub fn guess(self, hash: u64) -> NodeId {
        let slots = self.bucket(self.place(hash));
        let id = self.lowest_id(slots, hash);
        std::hint::select_unpredictable(id <= self.id_mask, id, EMPTY)
    }

    /// Returns the node that `is_same` accepts. If there is none, `new` is added and returned.
    ///
    /// `is_shared` says whether another thread may be adding nodes too.
    #[inline(always)]
    pub fn find_or_add(
        self,
        hash: u64,
        new: NodeId,
        is_shared: bool,
        is_same: impl Fn(NodeId) -> bool,
    ) -> NodeId {
        let tag = self.tag(hash);
        let mut place = self.place(hash);
        loop {
            let slots = self.bucket(place);
            if self.lowest_id(slots, hash) <= self.id_mask {
                for slot in slots {
                    if slot != EMPTY && slot ^ tag <= self.id_mask && is_same(slot ^ tag) {
                        return slot ^ tag;
                    }
                }
            }
            let filled: usize = slots.map(|slot| usize::from(slot != EMPTY)).iter().sum();
            match self.buckets[place].0.get(filled) {
                None => place = (place + 1) & (self.buckets.len() - 1),
                Some(slot) if !is_shared => {
                    slot.store(tag | new, Release);
                    return new;
                }
                Some(slot) => {
                    if slot.compare_exchange(EMPTY, tag | new, Release, Acquire) == Ok(EMPTY) {
                        return new;
                    }
                }
            }
        }
    }

    /// Reads a bucket from its last slot to its first, so that no filled slot is seen after an empty one.
    #[inline(always)]
    fn bucket(self, place: usize) -> [u32; BUCKET_SLOTS] {
        let [a, b, c, d] = &self.buckets[place].0;
        [
            d.load(Acquire),
            c.load(Acquire),
            b.load(Acquire),
            a.load(Acquire),
        ]
    }

    /// The lowest ID among the slots that have this hash's tag. With no such slot, the number is above the ID mask.
    #[inline(always)]
    fn lowest_id(self, slots: [u32; BUCKET_SLOTS], hash: u64) -> u32 {
        let [a, b, c, d] = slots.map(|slot| slot ^ self.tag(hash));
        a.min(b).min(c.min(d))
    }

    #[inline(always)]
    fn place(self, hash: u64) -> usize {
        (hash >> self.shift) as usize
    }

    #[inline(always)]
    fn tag(self, hash: u64) -> u32 {
        hash as u32 & !self.id_mask
    }
}
