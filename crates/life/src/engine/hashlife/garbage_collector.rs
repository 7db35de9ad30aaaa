//! Garbage collection, which keeps HashLife's node store within its memory limit.
//!
//! A node's children and its result are all one level lower, so marking is one sweep from the top down, and compacting
//! is one sweep from the bottom up.

use fixedbitset::FixedBitSet;

use super::node_table::{UNKNOWN, WANTED};
use super::store::NodeStore;
use crate::{EMPTY, NodeId, Work};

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
    #[inline]
    pub fn make_room(
        &mut self,
        lowest: usize,
        more: &[usize],
        roots: &mut impl Roots,
    ) -> Result<(), OutOfMemory> {
        self.reach_height(lowest + more.len() - 1);
        let mut needs = (lowest..).zip(more);
        if needs.all(|(height, more)| self.count(height) + more <= self.room(height))
            || self.grow(lowest, more)
        {
            return Ok(());
        }
        self.collect(roots)?;
        self.grow(lowest, more).then_some(()).ok_or(OutOfMemory)
    }

    /// Grows the tables without collecting, and returns whether there was enough memory.
    fn grow(&mut self, lowest: usize, more: &[usize]) -> bool {
        for (height, more) in (lowest..).zip(more) {
            let needed = self.count(height) + more;
            if needed <= self.room(height) {
                continue;
            }
            let others = self.memory() - self.memory_for(height, self.room(height));
            let fits = |&count: &usize| {
                count <= MAX_NODES && others + self.memory_for(height, count) <= self.max_bytes
            };
            // Growing in small steps lets the heights share the memory. No step goes past a doubling of the index.
            let roomy = (needed + needed / 8).min(needed.next_power_of_two());
            let Some(count) = [roomy, needed].into_iter().find(fits) else {
                return false;
            };
            self.grow_to(height, count);
        }
        true
    }

    pub fn memory(&self) -> u64 {
        let heights = 0..=self.tables.len();
        heights
            .map(|height| self.memory_for(height, self.room(height)))
            .sum()
    }

    /// Collects garbage, keeping as many results as still leaves room to work in.
    fn collect(&mut self, roots: &mut impl Roots) -> Result<(), OutOfMemory> {
        let nodes: usize = (0..=self.tables.len()).map(|at| self.count(at)).sum();
        self.work += NODE_COLLECTED.times(nodes as u64);
        let tenths = [
            (Retention::Reused, 6),
            (Retention::Results, 6),
            (Retention::Nothing, 9),
        ];
        for (retention, tenths) in tenths {
            let marks = self.mark(roots, retention);
            let counts = marks.iter().map(|marks| marks.count_ones(..)).enumerate();
            let bytes = counts.map(|(height, count)| self.memory_for(height, count));
            if bytes.sum::<u64>() <= self.max_bytes / 10 * tenths {
                self.keep_only(&marks, roots);
                return Ok(());
            }
        }
        Err(OutOfMemory)
    }

    /// Returns the nodes to keep at each height.
    fn mark(&self, roots: &mut impl Roots, retention: Retention) -> Vec<FixedBitSet> {
        let only_empty = |height| FixedBitSet::with_capacity_and_blocks(self.count(height), [1]);
        let mut marks: Vec<_> = (0..=self.tables.len()).map(only_empty).collect();
        roots.visit(|height, &mut id| {
            marks[height].insert(id as usize);
            marks[height - 1].insert(self.table(height).nodes[id as usize].result as usize);
        });
        for height in (1..=self.tables.len()).rev() {
            let (below, above) = marks.split_at_mut(height);
            let nodes = &self.table(height).nodes;
            if retention == Retention::Reused {
                above[0].extend((0..nodes.len()).filter(|&id| nodes[id].is_reused));
            }
            for node in above[0].ones().map(|id| &nodes[id]) {
                for child in node.children {
                    below[height - 1].insert(child as usize);
                }
                if retention != Retention::Nothing {
                    below[height - 1].insert(node.result as usize);
                }
            }
        }
        marks
    }

    fn keep_only(&mut self, marks: &[FixedBitSet], roots: &mut impl Roots) {
        let new_ids: Vec<_> = marks.iter().map(NewIds::of).collect();
        roots.visit(|height, id| *id = new_ids[height].get(*id));
        self.leaves.keep_only(marks[0].ones());
        for (lower, table) in self.tables.iter_mut().enumerate() {
            let mut count = 0;
            for id in marks[lower + 1].ones() {
                let mut node = table.nodes[id];
                node.children = node.children.map(|child| new_ids[lower].get(child));
                node.is_reused = false;
                if marks[lower].contains(node.result as usize) {
                    node.result = new_ids[lower].get(node.result);
                } else {
                    node.result = EMPTY;
                    node.memo = if node.memo == WANTED { WANTED } else { UNKNOWN };
                }
                table.nodes[count] = node;
                count += 1;
            }
            table.nodes.truncate(count);
            table.nodes.shrink_to_fit();
            table.rebuild_index(count);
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
