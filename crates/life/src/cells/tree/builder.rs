//! Builds a tree, node by node or from rows of cells.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{EMPTY, NodeId, NodePool, Nodes, Tree, TreeShape};
use crate::cells::{Row, SIDE};
use crate::{Bounds, Limits, Position, UniverseError, add, subtract};

/// The most leaves whose pending writes are buffered before they are applied. A low memory limit lowers it.
const MAX_PATCHES: u64 = 1 << 15;

/// The bytes that a patch's position takes, in the map and in the sorted list together.
const PATCH_PLACE_BYTES: usize = 100;

pub struct TreeBuilder {
    shape: TreeShape,
    leaves: NodePool<u64>,
    /// The branch nodes of each height, starting at height 1.
    branches: Vec<NodePool<NodeId>>,
    height: usize,
    root: NodeId,
}

/// Pending writes. Each touched leaf has a *patch*: a mask of the cells written, then their new bit planes.
#[derive(Default)]
struct Patches {
    /// Where each patch starts in `words`, keyed by its leaf's position from the centre, counted in leaves.
    starts: FxHashMap<Position, usize>,
    words: Vec<u64>,
}

impl TreeBuilder {
    pub fn new(shape: TreeShape) -> Self {
        Self {
            shape,
            leaves: NodePool::new(shape.leaf_words()),
            branches: vec![NodePool::new(shape.children())],
            height: 1,
            root: EMPTY,
        }
    }

    /// Starts from the cells of a tree. Cells whose state is `states` or more are left out.
    pub(crate) fn from_tree(tree: &Tree, states: u16) -> Self {
        let old = tree.shape();
        let new = TreeShape { states, ..old };
        let mut builder = Self::new(new);
        builder.height = tree.height();
        builder.root = tree.copy_into(&mut builder, |builder, leaf| {
            let mut words = [0; TreeShape::MAX_LEAF_WORDS];
            if states >= old.states {
                words[..leaf.len()].copy_from_slice(leaf);
            } else {
                let cells = (0..old.leaf_cells()).map(|bit| (bit, old.state_at(leaf, bit)));
                for (bit, state) in cells.filter(|&(_, state)| u16::from(state) < states) {
                    new.set_state(&mut words[..new.leaf_words()], bit, state);
                }
            }
            builder.add_leaf(&words[..new.leaf_words()])
        });
        builder
    }

    pub fn memory(&self) -> u64 {
        self.leaves.memory() + self.branches.iter().map(NodePool::memory).sum::<u64>()
    }

    pub fn leaf(&self, id: NodeId) -> &[u64] {
        self.leaves.get(id)
    }

    pub fn finish(self) -> Result<Tree, UniverseError> {
        self.finish_at(self.height, self.root)
    }

    /// The finished tree whose root is the given branch.
    pub fn finish_at(&self, height: usize, root: NodeId) -> Result<Tree, UniverseError> {
        let is_in_space = |tree: &Tree| {
            let space = Bounds::everywhere();
            space.contains_box(tree.extent())
                || tree.bounds().is_none_or(|cells| space.contains_box(cells))
        };
        Tree::gather(self, height, root)
            .filter(is_in_space)
            .ok_or(UniverseError::EdgeOfSpace)
    }

    pub fn write(
        &mut self,
        rows: impl Iterator<Item = (Position, Row)>,
        limits: Limits,
    ) -> Result<(), UniverseError> {
        let patch_bytes = 2 * size_of::<u64>() * self.shape.leaf_words() + PATCH_PLACE_BYTES;
        let most = (limits.bytes() / 4 / patch_bytes as u64).clamp(16, MAX_PATCHES) as usize;
        let mut patches = Patches::default();
        for (start, row) in rows {
            patches.add(self.shape, start, &row);
            if patches.starts.len() >= most {
                self.apply(std::mem::take(&mut patches));
                limits.check_bytes(self.memory())?;
            }
        }
        self.apply(patches);
        limits.check_bytes(self.memory())
    }

    fn apply(&mut self, patches: Patches) {
        let mut listed: Vec<_> = patches.starts.into_iter().collect();
        let places = listed.iter().flat_map(|(place, _)| *place);
        let furthest = places.map(|leaves| leaves.max(!leaves)).max().unwrap_or(0);
        while furthest >> (self.height - 1) > 0 {
            let children: Vec<_> = self.children(self.height, self.root).collect();
            self.root = self.padded(self.height, &children);
            self.height += 1;
        }
        let to_centre = self.shape.diagonal(1 << (self.height - 1));
        for (place, _) in &mut listed {
            *place = add(*place, to_centre);
        }
        self.root = self.patched(self.height, self.root, &mut listed, &patches.words);
    }

    /// Applies `patches` to a node, and returns the new node. Their positions are counted from the root's corner.
    fn patched(
        &mut self,
        height: usize,
        id: NodeId,
        patches: &mut [(Position, usize)],
        words: &[u64],
    ) -> NodeId {
        if height == 0 {
            return self.patched_leaf(id, &words[patches[0].1..]);
        }
        let child_of = |(place, _): &(Position, usize)| {
            let [x, y, z] = place.map(|leaves| leaves >> (height - 1) & 1);
            (x + 2 * y + 4 * z) as usize
        };
        patches.sort_unstable_by_key(child_of);
        let count = self.shape.children();
        let mut children = [EMPTY; 8];
        children[..count].copy_from_slice(self.branches[height - 1].get(id));
        for inside in patches.chunk_by_mut(|a, b| child_of(a) == child_of(b)) {
            let child = &mut children[child_of(&inside[0])];
            *child = self.patched(height - 1, *child, inside, words);
        }
        self.add_branch(height, &children[..count])
    }

    fn patched_leaf(&mut self, id: NodeId, patch: &[u64]) -> NodeId {
        let (written, planes) = patch.split_at(self.shape.plane_words());
        let mut words = [0; TreeShape::MAX_LEAF_WORDS];
        for (index, old) in self.leaves.get(id).iter().enumerate() {
            words[index] = old & !written[index % written.len()] | planes[index];
        }
        self.add_leaf(&words[..self.shape.leaf_words()])
    }
}

impl Tree {
    /// The same cells in a tree with `states` states. Cells whose state is `states` or more are left out.
    pub fn in_states(self: &Arc<Self>, states: u16) -> Result<Arc<Self>, UniverseError> {
        if self.shape().states == states {
            return Ok(self.clone());
        }
        TreeBuilder::from_tree(self, states).finish().map(Arc::new)
    }
}

impl Patches {
    fn add(&mut self, shape: TreeShape, start: Position, row: &Row) {
        let side = shape.leaf_side();
        let plane_words = shape.plane_words();
        let planes = row.state_planes(shape.states);
        let from_centre = subtract(start, shape.centre());
        let first_leaf = from_centre.map(|cells| cells >> shape.level(0));
        let [x, y, z] = from_centre.map(|cells| cells & (side as i64 - 1));
        let bit = shape.bit_of([0, y, z]);
        let all_written = row.written();
        for leaf in 0..=SIDE / side {
            let part = |cells: u64| {
                let from_leaf = (u128::from(cells) << x >> (leaf * side)) as u64;
                (from_leaf & ((1 << side) - 1)) << (bit % 64)
            };
            let written = part(all_written);
            if written == 0 {
                continue;
            }
            let place = add(first_leaf, [leaf as i64, 0, 0]);
            let first = *self.starts.entry(place).or_insert_with(|| {
                let end = self.words.len();
                self.words.resize(end + plane_words + shape.leaf_words(), 0);
                end
            });
            self.words[first + bit / 64] |= written;
            for (number, &plane) in planes[..shape.planes()].iter().enumerate() {
                let word = &mut self.words[first + (1 + number) * plane_words + bit / 64];
                *word = *word & !written | part(plane);
            }
        }
    }
}

impl Nodes for TreeBuilder {
    fn shape(&self) -> TreeShape {
        self.shape
    }

    fn append_leaf(&self, id: NodeId, words: &mut Vec<u64>) {
        words.extend_from_slice(self.leaves.get(id));
    }

    fn children(&self, height: usize, id: NodeId) -> impl Iterator<Item = NodeId> {
        self.branches[height - 1].get(id).iter().copied()
    }

    fn add_leaf(&mut self, words: &[u64]) -> NodeId {
        self.leaves.add(words)
    }

    fn add_branch(&mut self, height: usize, children: &[NodeId]) -> NodeId {
        while self.branches.len() < height {
            self.branches.push(NodePool::new(self.shape.children()));
        }
        self.branches[height - 1].add(children)
    }
}
