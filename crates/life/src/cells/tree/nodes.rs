//! The interface that the tree builder and HashLife's store share.

use super::{EMPTY, NodeId, TreeShape};

/// A store of hash-consed nodes: equal nodes get the same ID, and a node with no cells is always [`EMPTY`].
pub trait Nodes {
    fn shape(&self) -> TreeShape;

    /// Appends the words of a leaf to `words`.
    fn append_leaf(&self, id: NodeId, words: &mut Vec<u64>);

    fn children(&self, height: usize, id: NodeId) -> impl Iterator<Item = NodeId>;

    fn add_leaf(&mut self, words: &[u64]) -> NodeId;

    fn add_branch(&mut self, height: usize, children: &[NodeId]) -> NodeId;

    /// Adds a node of `height + 1` that has these children at its centre and is empty elsewhere.
    fn padded(&mut self, height: usize, children: &[NodeId]) -> NodeId {
        let count = children.len();
        let mut outer = [EMPTY; 8];
        for (place, &child) in children.iter().enumerate() {
            let mut inner = [EMPTY; 8];
            inner[count - 1 - place] = child;
            outer[place] = self.add_branch(height, &inner[..count]);
        }
        self.add_branch(height + 1, &outer[..count])
    }

    /// Strips empty margins from a branch. Returns the height and children of the lowest branch with the
    /// same centre and cells.
    fn trimmed(&self, mut height: usize, id: NodeId) -> (usize, Vec<NodeId>) {
        let mut children: Vec<_> = self.children(height, id).collect();
        while height > 1 {
            let innermost = |(place, &child): (usize, &NodeId)| {
                let parts = self.children(height - 1, child);
                let mut inner = EMPTY;
                for (part_place, part) in parts.enumerate().filter(|&(_, part)| part != EMPTY) {
                    if part_place != children.len() - 1 - place {
                        return None;
                    }
                    inner = part;
                }
                Some(inner)
            };
            let Some(middle) = children.iter().enumerate().map(innermost).collect() else {
                break;
            };
            children = middle;
            height -= 1;
        }
        (height, children)
    }
}
