//! Cells as a quadtree or an octree whose equal parts are stored once.
//!
//! A leaf has *height* 0, and each height has its own node IDs. A node of *level* `n` has side `2^n`.

mod blocks;
mod builder;
mod expansion;
mod index;
mod measures;
mod nodes;
mod pool;
mod shape;

use std::fmt;
use std::hash::BuildHasher;
use std::sync::OnceLock;

use borsh::{BorshDeserialize, BorshSerialize};
pub use builder::TreeBuilder;
pub use index::{HashIndex, Slots, extend_with_zeros, mix};
pub use nodes::Nodes;
use pool::NodePool;
use rustc_hash::{FxBuildHasher, FxHashMap};
pub use shape::{EMPTY, NodeId, TreeShape};

use crate::{Bounds, ExactPopulation, Position, add, subtract};

/// An immutable quadtree or octree of cells, whose equal nodes are stored once.
///
/// Equal cells always give equal trees: the root is the lowest node around the shape's centre that holds
/// them all, and nodes are numbered breadth first from it.
#[derive(Clone, BorshSerialize, BorshDeserialize)]
pub struct Tree {
    shape: TreeShape,
    leaves: Vec<u64>,
    /// The children of each node, for each height from 1.
    branches: Vec<Vec<NodeId>>,
    #[borsh(skip)]
    bounds: OnceLock<Option<Bounds>>,
    #[borsh(skip)]
    population: OnceLock<ExactPopulation>,
    #[borsh(skip)]
    chunk_count: OnceLock<u64>,
}

impl Tree {
    /// The ID of the root, which is the only node at the top height. The root exists even in an empty tree.
    pub(crate) const ROOT: NodeId = 1;

    /// Copies the subtree at `root` out of a node store. `None` if it has cells beyond the range of coordinates.
    pub fn gather(nodes: &impl Nodes, height: usize, root: NodeId) -> Option<Self> {
        let shape = nodes.shape();
        let (height, children) = nodes.trimmed(height, root);
        if shape.level(height) > TreeShape::MAX_LEVEL {
            return None;
        }
        let mut branches = vec![Vec::new(); height];
        let mut listed = [vec![EMPTY; shape.children()], children].concat();
        for height in (1..height).rev() {
            let met = renumber(&mut listed);
            branches[height] = listed;
            listed = Vec::with_capacity(met.len() * shape.children());
            for id in met {
                listed.extend(nodes.children(height, id));
            }
        }
        let met = renumber(&mut listed);
        branches[0] = listed;
        let mut leaves = Vec::with_capacity(met.len() * shape.leaf_words());
        for id in met {
            nodes.append_leaf(id, &mut leaves);
        }
        Some(Self {
            shape,
            leaves,
            branches,
            bounds: OnceLock::new(),
            population: OnceLock::new(),
            chunk_count: OnceLock::new(),
        })
    }

    /// Adds the tree's nodes to `store`, and returns the root's ID there. `add_leaf` adds each leaf.
    pub(crate) fn copy_into<Store: Nodes>(
        &self,
        store: &mut Store,
        mut add_leaf: impl FnMut(&mut Store, &[u64]) -> NodeId,
    ) -> NodeId {
        let mut ids: Vec<_> = self.leaves().map(|leaf| add_leaf(store, leaf)).collect();
        for height in 1..=self.height() {
            let add_branch = |children: &[NodeId]| {
                let mut renamed = [EMPTY; 8];
                for (new, &old) in renamed.iter_mut().zip(children) {
                    *new = ids[old as usize];
                }
                store.add_branch(height, &renamed[..children.len()])
            };
            ids = self.branches(height).map(add_branch).collect();
        }
        ids[Self::ROOT as usize]
    }

    pub fn shape(&self) -> TreeShape {
        self.shape
    }

    /// The height of the root. A leaf's height is 0.
    pub fn height(&self) -> usize {
        self.branches.len()
    }

    /// The words of each leaf, in order of ID.
    pub fn leaves(&self) -> impl ExactSizeIterator<Item = &[u64]> {
        self.leaves.chunks_exact(self.shape.leaf_words())
    }

    /// The children of each node at `height`, in order of ID.
    pub fn branches(&self, height: usize) -> impl ExactSizeIterator<Item = &[NodeId]> {
        self.branches[height - 1].chunks_exact(self.shape.children())
    }

    pub fn leaf(&self, id: NodeId) -> &[u64] {
        let words = self.shape.leaf_words();
        &self.leaves[id as usize * words..][..words]
    }

    pub fn children(&self, height: usize, id: NodeId) -> &[NodeId] {
        let count = self.shape.children();
        &self.branches[height - 1][id as usize * count..][..count]
    }

    pub fn is_empty(&self) -> bool {
        self.leaves().len() == 1
    }

    pub fn memory(&self) -> u64 {
        let branches: usize = self.branches.iter().map(|ids| size_of_val(&ids[..])).sum();
        (size_of_val(&self.leaves[..]) + branches) as u64
    }

    pub fn fingerprint(&self) -> u64 {
        FxBuildHasher.hash_one((&self.leaves, &self.branches))
    }

    /// The box that the root covers, including its empty cells.
    pub(crate) fn extent(&self) -> Bounds {
        let corner = self.shape.root_corner(self.height());
        self.shape.box_of(corner, self.shape.level(self.height()))
    }

    pub fn state(&self, position: Position) -> u8 {
        if !self.extent().contains(position) {
            return 0;
        }
        let place = subtract(position, self.extent().min);
        let id = (1..=self.height()).rev().fold(Self::ROOT, |id, height| {
            let [x, y, z] = place.map(|cells| cells >> self.shape.level(height - 1) & 1);
            self.children(height, id)[(x + 2 * y + 4 * z) as usize]
        });
        let within = place.map(|cells| cells % self.shape.leaf_side() as i64);
        self.shape
            .state_at(self.leaf(id), self.shape.bit_of(within))
    }

    /// Calls `visit` with the lowest corner and the ID of each non-empty node at `height` that intersects `region`.
    ///
    /// `height` must be below the root's.
    fn visit_nodes<E>(
        &self,
        height: usize,
        region: Bounds,
        visit: &mut impl FnMut(Position, NodeId) -> Result<(), E>,
    ) -> Result<(), E> {
        let corner = self.shape.root_corner(self.height());
        self.visit_below((self.height(), Self::ROOT, corner), height, region, visit)
    }

    /// Like [`Self::visit_nodes`], for the descendants of one node.
    fn visit_below<E>(
        &self,
        (height, id, corner): (usize, NodeId, Position),
        wanted_height: usize,
        region: Bounds,
        visit: &mut impl FnMut(Position, NodeId) -> Result<(), E>,
    ) -> Result<(), E> {
        let level = self.shape.level(height - 1);
        for (place, &child) in self.children(height, id).iter().enumerate() {
            let corner = add(corner, TreeShape::child_offset(place, level));
            if child == EMPTY || !self.shape.box_of(corner, level).intersects(region) {
                continue;
            }
            if height - 1 == wanted_height {
                visit(corner, child)?;
            } else {
                self.visit_below((height - 1, child, corner), wanted_height, region, visit)?;
            }
        }
        Ok(())
    }
}

/// Renumbers `ids` in order of first appearance, and returns the old ID for each new one.
fn renumber(ids: &mut [NodeId]) -> Vec<NodeId> {
    let mut numbers = FxHashMap::with_capacity_and_hasher(ids.len() / 4, FxBuildHasher);
    let mut met = vec![EMPTY];
    for id in ids.iter_mut().filter(|id| **id != EMPTY) {
        *id = *numbers.entry(*id).or_insert_with(|| {
            met.push(*id);
            met.len() as NodeId - 1
        });
    }
    met
}

impl PartialEq for Tree {
    fn eq(&self, other: &Self) -> bool {
        self.shape == other.shape && self.branches == other.branches && self.leaves == other.leaves
    }
}

/// With `Eq`, `Arc` compares pointers first, and so never compares a tree with itself.
impl Eq for Tree {}

impl fmt::Debug for Tree {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let level = self.shape.level(self.height());
        write!(f, "Tree(level {level}, {:016x})", self.fingerprint())
    }
}
