//! Garbage collection, which keeps HashLife's node store within its memory limit.
//!
//! A node's children and its result are all one level lower, so marking is one sweep from the top down, and compacting
//! is one sweep from the bottom up.

use std::sync::atomic::Ordering::Relaxed;

use fixedbitset::FixedBitSet;

use super::memo::Memo;
use super::store::{NodeStore, paired};
use crate::{NodeId, Work};

/// The work counted for marking and moving one node.
const NODE_COLLECTED: Work = Work::nanoseconds(12);

/// The most nodes at one height. A hash index has 32 bits a slot, and is at most half full.
const MAX_NODES: usize = 1 << 30;

/// The store lacks room even after a collection has kept only the nodes in use.
pub(super) struct OutOfMemory;

/// Anything that holds node ids across a garbage collection.
pub(super) trait Roots {
    /// Calls `visit` with the height and id of each root. The roots and their results are kept, and
    /// `visit` updates the ids.
    fn visit(&mut self, visit: impl FnMut(usize, &mut NodeId));

    /// Gives up the ids that were reserved and not used, and adds the work of a collection.
    fn note_collection(&mut self, work: Work);
}

/// What a collection keeps besides the roots.
#[derive(Clone, Copy, PartialEq)]
enum Retention {
    /// The results of all kept nodes, and every node whose result has been used twice.
    Reused,
    /// The results of all kept nodes.
    Results,
    Nothing,
}

impl<const N: usize> NodeStore<N> {
    /// Makes room for `more[i]` new nodes at each height `lowest + i`, collecting garbage if necessary.
    pub fn make_room(
        &mut self,
        lowest: usize,
        more: &[usize],
        roots: &mut impl Roots,
        is_parallel: bool,
    ) -> Result<(), OutOfMemory> {
        self.reach_height(lowest + more.len() - 1);
        if self.grow(lowest, more, is_parallel) {
            return Ok(());
        }
        self.collect(roots)?;
        self.grow(lowest, more, is_parallel)
            .then_some(())
            .ok_or(OutOfMemory)
    }

    /// Grows the tables without collecting, and returns whether there was enough memory.
    fn grow(&mut self, lowest: usize, more: &[usize], is_parallel: bool) -> bool {
        for (height, more) in (lowest..).zip(more) {
            let table = &self.tables[height];
            let needed = table.count() + more;
            if needed <= table.room() {
                continue;
            }
            let others = self.memory() - table.memory_for(table.room());
            let fits = |&count: &usize| {
                count <= MAX_NODES && others + table.memory_for(count) <= self.max_bytes
            };
            // Growing in small steps lets the heights share the memory. No step goes past a doubling of the index.
            let roomy = (needed + needed / 8).min(needed.next_power_of_two());
            let Some(count) = [roomy, needed].into_iter().find(fits) else {
                return false;
            };
            self.tables[height].grow_to(count, is_parallel);
        }
        true
    }

    /// Collects garbage, keeping as many results as still leaves room to work in.
    fn collect(&mut self, roots: &mut impl Roots) -> Result<(), OutOfMemory> {
        let nodes: usize = self.tables.iter().map(|table| table.count()).sum();
        roots.note_collection(NODE_COLLECTED.times(nodes as u64));
        let tenths = [
            (Retention::Reused, 6),
            (Retention::Results, 6),
            (Retention::Nothing, 9),
        ];
        for (retention, tenths) in tenths {
            let marks = self.mark(roots, retention);
            let tables = self.tables.iter().zip(&marks);
            let bytes = tables.map(|(table, marks)| table.memory_for(marks.count_ones(..)));
            if bytes.sum::<u64>() <= self.max_bytes / 10 * tenths {
                self.keep_only(&marks, roots);
                return Ok(());
            }
        }
        Err(OutOfMemory)
    }

    /// Returns the nodes to keep at each height.
    fn mark(&self, roots: &mut impl Roots, retention: Retention) -> Vec<FixedBitSet> {
        let counts = self.tables.iter().map(|table| table.count());
        let only_empty = |count| FixedBitSet::with_capacity_and_blocks(count, [1]);
        let mut marks: Vec<_> = counts.map(only_empty).collect();
        let memo = |height: usize, id: usize| self.branches(height).memo(id as NodeId);
        roots.visit(|height, &mut id| {
            marks[height].insert(id as usize);
            marks[height - 1].insert(memo(height, id as usize).result() as usize);
        });
        for (height, table) in self.tables.iter().enumerate().skip(1).rev() {
            let (below, above) = marks.split_at_mut(height);
            if retention == Retention::Reused {
                above[0].extend((0..table.count()).filter(|&id| memo(height, id).is_reused()));
            }
            for id in above[0].ones() {
                for child in self.branches(height).children(id as NodeId) {
                    below[height - 1].insert(child as usize);
                }
                if retention != Retention::Nothing {
                    below[height - 1].insert(memo(height, id).result() as usize);
                }
            }
        }
        marks
    }

    fn keep_only(&mut self, marks: &[FixedBitSet], roots: &mut impl Roots) {
        let new_ids: Vec<_> = marks.iter().map(NewIds::of).collect();
        roots.visit(|height, id| *id = new_ids[height].get(*id));
        self.tables[0].keep_only(marks[0].ones(), |_| ());
        for (lower, table) in self.tables[1..].iter_mut().enumerate() {
            table.keep_only(marks[lower + 1].ones(), |node| {
                for word in &node[..N / 2] {
                    let pair = word.load(Relaxed);
                    let children = [pair as NodeId, (pair >> 32) as NodeId];
                    word.store(paired(children.map(|id| new_ids[lower].get(id))), Relaxed);
                }
                let memo = Memo::load(&node[N / 2]);
                let result = memo.result();
                let kept = if marks[lower].contains(result as usize) {
                    memo.renumbered(new_ids[lower].get(result))
                } else {
                    Memo::UNKNOWN
                };
                kept.store(&node[N / 2]);
            });
        }
    }
}

/// Maps old ids to new ones. A node's new id is the number of marked nodes before it, which takes
/// far less memory than a list.
struct NewIds(Vec<(usize, NodeId)>);

impl NewIds {
    fn of(marks: &FixedBitSet) -> Self {
        let with_count = |before: &mut NodeId, &block: &usize| {
            *before += block.count_ones();
            Some((block, *before - block.count_ones()))
        };
        Self(marks.as_slice().iter().scan(0, with_count).collect())
    }

    fn get(&self, id: NodeId) -> NodeId {
        let (block, before) = self.0[(id / usize::BITS) as usize];
        before + (block & ((1 << (id % usize::BITS)) - 1)).count_ones()
    }
}
