//! Zoomed-out views of a tree, in blocks of many cells. The cost depends on the number of blocks, not of cells.

use std::convert::Infallible;

use rustc_hash::FxHashMap;

use super::expansion::{crop_leaf, paste};
use super::{NodeId, Tree, TreeShape};
use crate::cells::{BitPlanes, Crop};
use crate::{ALIVE, Bounds, Limits, Position, UniverseError, add, half_faded_state};

/// How full a non-empty block is.
#[derive(Clone, Copy, Default)]
pub struct Fill {
    /// The fraction of the block's cells that are not empty, from 0 to 1.
    pub share: f32,
    pub has_alive: bool,
}

/// A tree cut into blocks of side `2^level`, counted from its centre.
pub struct Blocks<'a> {
    tree: &'a Tree,
    level: u32,
    /// When blocks are whole nodes, the height of those nodes. `fills` then has an entry for each of them.
    height: usize,
    fills: Vec<Fill>,
    /// When blocks are smaller than a leaf, each block's offset in the leaf and a mask of its cells.
    masks: Vec<(Position, [u64; TreeShape::MAX_PLANE_WORDS])>,
}

impl Tree {
    /// Cuts the tree into blocks of side `2^level`, or into the root's children if those are smaller.
    pub fn blocks(&self, level: u32) -> Blocks<'_> {
        let shape = self.shape;
        let level = level.min(shape.level(self.height() - 1));
        let height = level.saturating_sub(shape.level(0)) as usize;
        let mut fills = Vec::new();
        let mut masks = Vec::new();
        if level < shape.level(0) {
            let places = (0..shape.leaf_cells()).map(|bit| shape.place_of(bit));
            let corners = places.filter(|place| place.iter().all(|at| at % (1 << level) == 0));
            let with_mask = |at| (at, shape.mask_of([0; 3], shape.box_of(at, level)));
            masks = corners.map(with_mask).collect();
        } else {
            fills = self.fills(height);
        }
        Blocks {
            tree: self,
            level,
            height,
            fills,
            masks,
        }
    }

    fn fills(&self, height: usize) -> Vec<Fill> {
        let shape = self.shape;
        let whole = [u64::MAX; TreeShape::MAX_PLANE_WORDS];
        let of_leaf = |leaf| fill_of(shape, leaf, &whole, shape.level(0)).unwrap_or_default();
        let mut fills: Vec<_> = self.leaves().map(of_leaf).collect();
        for height in 1..=height {
            let of_branch = |children: &[NodeId]| {
                let mut parts = children.iter().map(|&id| fills[id as usize]);
                Fill {
                    share: parts.clone().map(|part| part.share).sum::<f32>()
                        / children.len() as f32,
                    has_alive: parts.any(|part| part.has_alive),
                }
            };
            fills = self.branches(height).map(of_branch).collect();
        }
        fills
    }

    /// The most that [`Self::coarse`] can zoom out.
    pub fn max_zoom_out(&self) -> u32 {
        self.height() as u32 - 1
    }

    /// A smaller world with one cell for each block of side `2^zoom_out`. `crop` is in that world's coordinates.
    ///
    /// A block is alive if any of its cells is, and half faded if it has only fading cells.
    pub fn coarse(
        &self,
        zoom_out: u32,
        crop: Crop,
        limits: Limits,
    ) -> Result<BitPlanes, UniverseError> {
        if zoom_out == 0 {
            return self.expand(crop, limits);
        }
        let shape = self.shape;
        let blocks = self.blocks(zoom_out);
        // A node of this height shrinks to one leaf.
        let height = zoom_out as usize;
        let mut shrunk = FxHashMap::default();
        let mut planes = self.empty_planes(limits);
        let region = crop.region.magnified(zoom_out);
        self.visit_nodes(height, region, &mut |corner: Position, id| {
            let known = shrunk
                .entry(id)
                .or_insert_with(|| blocks.shrink(height, id));
            let mut leaf = known.clone();
            let corner = corner.map(|cells| cells >> zoom_out);
            crop_leaf(shape, corner, crop, &mut leaf);
            paste(&mut planes, shape, corner, &leaf)
        })?;
        Ok(planes)
    }
}

impl Blocks<'_> {
    pub fn level(&self) -> u32 {
        self.level
    }

    /// Calls `visit` with the lowest corner and the fill of each non-empty block in or near `region`.
    pub fn visit(&self, region: Bounds, visit: impl FnMut(Position, Fill)) {
        let height = self.tree.height();
        let corner = self.tree.shape.root_corner(height);
        self.visit_below((height, Tree::ROOT, corner), region, visit);
    }

    fn visit_below(
        &self,
        node: (usize, NodeId, Position),
        region: Bounds,
        mut visit: impl FnMut(Position, Fill),
    ) {
        let tree = self.tree;
        let mut visit_node = |corner, id: NodeId| {
            if let Some(&fill) = self.fills.get(id as usize) {
                visit(corner, fill);
            }
            for (place, mask) in &self.masks {
                if let Some(fill) = fill_of(tree.shape, tree.leaf(id), mask, self.level) {
                    visit(add(corner, *place), fill);
                }
            }
            Ok::<_, Infallible>(())
        };
        let Ok(()) = tree.visit_below(node, self.height, region, &mut visit_node);
    }

    /// Shrinks a node to a leaf that has one cell for each of the node's blocks.
    fn shrink(&self, height: usize, id: NodeId) -> Vec<u64> {
        let shape = self.tree.shape;
        let mut leaf = vec![0; shape.leaf_words()];
        let whole = shape.box_of([0; 3], shape.level(height));
        self.visit_below((height, id, [0; 3]), whole, |corner, fill| {
            let bit = shape.bit_of(corner.map(|cells| cells >> self.level));
            let state = if fill.has_alive {
                ALIVE
            } else {
                half_faded_state(shape.states)
            };
            shape.set_state(&mut leaf, bit, state);
        });
        leaf
    }
}

/// The fill of the block of side `2^level` that `mask` selects in a leaf. `None` if the block is empty.
fn fill_of(shape: TreeShape, leaf: &[u64], mask: &[u64], level: u32) -> Option<Fill> {
    let mut cells = 0;
    let mut has_alive = false;
    for word in (0..shape.plane_words()).filter(|&word| mask[word] != 0) {
        let [alive, fading] = shape.alive_and_fading(leaf, word);
        cells += ((alive | fading) & mask[word]).count_ones();
        has_alive |= alive & mask[word] != 0;
    }
    let room = 1 << (level as usize * shape.dimensions.axes());
    (cells > 0).then(|| Fill {
        share: cells as f32 / room as f32,
        has_alive,
    })
}
