//! HashLife's node store: every known node, in a table for each height.

use super::kernel::Kernel;
use super::node_table::NodeTable;
use crate::cells::NodePool;
use crate::engine::x86::prefetch_value;
use crate::{InstructionSet, NodeId, Nodes, Rule, TreeShape, Work};

/// The work counted for finding or adding one node in a table of `nodes`. A larger table misses the
/// CPU's caches more often.
fn lookup_among(nodes: usize) -> Work {
    Work::nanoseconds(16 + 6 * u64::from((nodes / 2048).max(1).ilog2()))
}

pub(super) struct NodeStore<const N: usize> {
    shape: TreeShape,
    kernel: Kernel,
    pub instruction_set: InstructionSet,
    pub max_bytes: u64,
    /// The work done on the store since the runner last reset this count.
    pub work: Work,
    pub leaves: NodePool<u64>,
    /// The table of branch nodes for each height, starting at 1.
    pub tables: Vec<NodeTable<N>>,
    hashes: Vec<u64>,
    new_leaves: Vec<u64>,
}

impl<const N: usize> NodeStore<N> {
    pub fn new(rule: &Rule) -> Self {
        let shape = TreeShape {
            dimensions: rule.dimensions(),
            states: rule.states(),
        };
        Self {
            shape,
            kernel: Kernel::new(rule),
            instruction_set: InstructionSet::best(),
            max_bytes: 0,
            work: Work::NONE,
            leaves: NodePool::new(shape.leaf_words()),
            tables: vec![NodeTable::new()],
            hashes: Vec::new(),
            new_leaves: Vec::new(),
        }
    }

    pub fn table(&self, height: usize) -> &NodeTable<N> {
        &self.tables[height - 1]
    }

    pub fn table_mut(&mut self, height: usize) -> &mut NodeTable<N> {
        &mut self.tables[height - 1]
    }

    pub fn reach_height(&mut self, height: usize) {
        while self.tables.len() < height {
            self.tables.push(NodeTable::new());
        }
    }

    pub fn count(&self, height: usize) -> usize {
        match height {
            0 => self.leaves.count(),
            _ => self.table(height).nodes.len(),
        }
    }

    pub fn room(&self, height: usize) -> usize {
        match height {
            0 => self.leaves.room(),
            _ => self.table(height).room(),
        }
    }

    pub fn memory_for(&self, height: usize, count: usize) -> u64 {
        match height {
            0 => self.leaves.memory_for(count),
            _ => NodeTable::<N>::memory_for(count),
        }
    }

    pub fn grow_to(&mut self, height: usize, count: usize) {
        match height {
            0 => self.leaves.grow_to(count),
            _ => self.table_mut(height).grow_to(count),
        }
    }

    /// Finds or adds a branch for each key, and appends the ids to `ids`. There must be room for all the keys.
    pub fn add_branches(&mut self, height: usize, keys: &[[NodeId; N]], ids: &mut Vec<NodeId>) {
        self.tables[height - 1].add_all(keys, &mut self.hashes, ids);
        self.work += lookup_among(self.count(height)).times(keys.len() as u64);
    }

    /// Steps blocks of leaves, and appends the id of each block's middle to `ids`. There must be
    /// room for all the middles.
    pub fn step_leaves(&mut self, blocks: &[[NodeId; N]], generations: u32, ids: &mut Vec<NodeId>) {
        let Self {
            leaves,
            new_leaves,
            hashes,
            ..
        } = self;
        for &id in blocks.as_flattened() {
            prefetch_value(&leaves.get(id)[0]);
        }
        new_leaves.resize(blocks.len() * self.shape.leaf_words(), 0);
        self.kernel.step(
            self.instruction_set,
            leaves,
            blocks,
            generations,
            new_leaves,
        );
        let stepped = new_leaves.chunks_exact(self.shape.leaf_words());
        hashes.clear();
        hashes.extend(stepped.clone().map(|leaf| {
            let hash = NodePool::hash(leaf);
            prefetch_value(leaves.index.first_slot(hash));
            hash
        }));
        for &hash in hashes.iter() {
            prefetch_value(&leaves.get(leaves.index.first_candidate(hash))[0]);
        }
        let found = stepped.zip(hashes.iter());
        ids.extend(found.map(|(leaf, &hash)| leaves.add_within_room(leaf, hash)));
        let each = self.kernel.work(generations) + lookup_among(self.leaves.count()).times(2);
        self.work += each.times(blocks.len() as u64);
    }
}

impl<const N: usize> Nodes for NodeStore<N> {
    fn shape(&self) -> TreeShape {
        self.shape
    }

    fn leaf(&self, id: NodeId) -> &[u64] {
        self.leaves.get(id)
    }

    fn children(&self, height: usize, id: NodeId) -> &[NodeId] {
        &self.table(height).nodes[id as usize].children
    }

    fn add_leaf(&mut self, words: &[u64]) -> NodeId {
        self.leaves.add(words)
    }

    fn add_branch(&mut self, height: usize, children: &[NodeId]) -> NodeId {
        self.reach_height(height);
        self.table_mut(height)
            .add(&std::array::from_fn(|place| children[place]))
    }
}
