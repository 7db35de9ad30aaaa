//! Cells as a quadtree or an octree whose equal parts are stored once.
//!
//! A leaf has *height* 0, and each height has its own node IDs. A node of *level* `n` has side `2^n`.

mod blocks;
mod builder;
mod expanding;
mod frozen;
mod index;
mod measures;
mod nodes;
mod pool;
mod shape;
#[cfg(test)]
mod tests;

pub(crate) use builder::TreeBuilder;
pub(crate) use frozen::Tree;
pub(in crate::life) use index::{Index, mix};
pub(crate) use nodes::Nodes;
pub(in crate::life) use pool::Pool;
pub(crate) use shape::{EMPTY, NodeId, Shape};
