//! HashLife's node store: every known node, in a table for each height.
//!
//! Under a rule table the store's leaves are smaller than a tree's, so a node's height here is above its height in a
//! tree. The methods of [`Nodes`] alone count heights as a tree does.

use std::array::from_fn;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use super::kernel::{Kernel, small_leaves};
use super::memo::Memo;
use super::node_table::{NodeSize, NodeSlice, NodeTable};
use crate::{InstructionSet, NodeId, Nodes, Rule, TreeShape};

pub(super) struct NodeStore<const N: usize> {
    shape: TreeShape,
    pub kernel: Kernel,
    pub instruction_set: InstructionSet,
    pub max_bytes: u64,
    /// The height in the store of a tree's leaf.
    pub tree_leaf_height: usize,
    /// The table for each height, starting with the leaves.
    pub tables: Vec<NodeTable>,
}

impl<const N: usize> NodeStore<N> {
    pub const BRANCH: NodeSize = NodeSize::of_branch(N);

    pub fn new(rule: &Rule) -> Self {
        let shape = TreeShape {
            dimensions: rule.dimensions(),
            states: rule.states(),
        };
        let kernel = Kernel::new(rule);
        let (tree_leaf_height, leaf_words) = if kernel.has_small_leaves() {
            (small_leaves::TREE_LEAF_HEIGHT, small_leaves::WORDS)
        } else {
            (0, shape.leaf_words())
        };
        let mut store = Self {
            shape,
            kernel,
            instruction_set: InstructionSet::best(),
            max_bytes: 0,
            tree_leaf_height,
            tables: vec![NodeTable::new(NodeSize::of_leaf(leaf_words))],
        };
        store.reach_height(tree_leaf_height + 1);
        store
    }

    pub fn reach_height(&mut self, height: usize) {
        while self.tables.len() <= height {
            self.tables.push(NodeTable::new(Self::BRANCH));
        }
    }

    /// The exponent of the furthest that a node of this height can look ahead, which is a quarter of its side.
    #[inline(always)]
    pub fn full_exponent(&self, height: usize) -> u32 {
        self.shape.level(height) - self.tree_leaf_height as u32 - 2
    }

    #[inline(always)]
    pub fn branches(&self, height: usize) -> Branches<'_, N> {
        Branches(self.tables[height].nodes(Self::BRANCH))
    }

    pub fn memory(&self) -> u64 {
        let tables = self.tables.iter();
        tables.map(|table| table.memory_for(table.room())).sum()
    }

    fn add_parent(&mut self, height: usize, children: &[NodeId]) -> NodeId {
        self.reach_height(height);
        let mut key = [0; 4];
        for (word, pair) in key.iter_mut().zip(children.as_chunks().0) {
            *word = paired(*pair);
        }
        self.tables[height].add(&key[..N / 2])
    }
}

/// Two children as one word of a key.
#[inline(always)]
pub(super) fn paired([first, second]: [NodeId; 2]) -> u64 {
    u64::from(first) | u64::from(second) << 32
}

/// The branch nodes of one height.
#[derive(Clone, Copy)]
pub(super) struct Branches<'a, const N: usize>(NodeSlice<'a>);

impl<'a, const N: usize> Branches<'a, N> {
    #[inline(always)]
    pub fn children(self, id: NodeId) -> [NodeId; N] {
        let mut children = [0; N];
        for (pair, word) in children.as_chunks_mut().0.iter_mut().zip(self.0.get(id)) {
            let word = word.load(Relaxed);
            *pair = [word as NodeId, (word >> 32) as NodeId];
        }
        children
    }

    /// The word that holds a node's [`Memo`].
    #[inline(always)]
    pub fn memo_word(self, id: NodeId) -> &'a AtomicU64 {
        &self.0.get(id)[N / 2]
    }

    #[inline(always)]
    pub fn memo(self, id: NodeId) -> Memo {
        Memo::load(self.memo_word(id))
    }

    #[inline(always)]
    pub fn prefetch(self, id: NodeId) {
        self.0.prefetch(id);
    }
}

impl<const N: usize> Nodes for NodeStore<N> {
    fn shape(&self) -> TreeShape {
        self.shape
    }

    fn append_leaf(&self, id: NodeId, words: &mut Vec<u64>) {
        let leaves = &self.tables[0];
        if self.tree_leaf_height == 0 {
            let leaf = leaves.nodes(leaves.size).get(id).iter();
            return words.extend(leaf.map(|word| word.load(Relaxed)));
        }
        let quarters = self.branches(2).children(id);
        let parts = from_fn(|quarter| {
            let parts = self.branches(1).children(quarters[quarter]);
            from_fn(|part| small_leaves::read(leaves, parts[part]))
        });
        small_leaves::join(parts, self.shape.planes(), words);
    }

    fn children(&self, height: usize, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.branches(height + self.tree_leaf_height)
            .children(id)
            .into_iter()
    }

    fn add_leaf(&mut self, words: &[u64]) -> NodeId {
        if self.tree_leaf_height == 0 {
            return self.tables[0].add(words);
        }
        let quarters = small_leaves::split(words).map(|parts| {
            let leaves = parts.map(|leaf| self.tables[0].add(&leaf));
            self.add_parent(1, &leaves)
        });
        self.add_parent(2, &quarters)
    }

    fn add_branch(&mut self, height: usize, children: &[NodeId]) -> NodeId {
        self.add_parent(height + self.tree_leaf_height, children)
    }
}
