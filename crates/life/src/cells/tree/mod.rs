//! Cells as a quadtree or an octree whose equal parts are stored once.
//!
//! A leaf has *height* 0, and each height has its own node IDs. A node of *level* `n` has side `2^n`.

mod blocks;
mod builder;
mod expansion;
mod frozen;
mod index;
mod measures;
mod nodes;
mod pool;
mod shape;

pub use builder::TreeBuilder;
pub use frozen::Tree;
pub use index::{HashIndex, mix};
pub use nodes::Nodes;
pub use pool::NodePool;
pub use shape::{EMPTY, NodeId, TreeShape};
