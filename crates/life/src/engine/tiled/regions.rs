//! Finds the regions that a generation has to step. No two regions share a chunk.

use rustc_hash::FxHashMap;

use crate::cells::Layout;
use crate::{Axis, Bounds, ChunkKey, Dimensions, Edges, Position, SIDE, add, subtract};

/// The fixed cost of stepping a region, measured in rows of 64 cells.
const ROWS_PER_REGION: f32 = 40.0;

/// The grid of tiles that divides a large area of change into regions.
#[derive(Clone)]
pub(super) struct Tiling {
    layout: Layout,
    world: Bounds,
    pub margins: [i64; 3],
    /// The number of chunks along each side of a tile.
    chunks: [i64; 3],
    /// The highest cost of a region that ignores the grid.
    max_cost: f32,
}

impl Tiling {
    /// A longer reach gets larger tiles, which spend a smaller share of their work on margins.
    pub fn new(layout: Layout, reach: i64) -> Self {
        let [across, deep] = match (layout.topology.dimensions(), reach) {
            (Dimensions::Two, 1) => [2, 1],
            (Dimensions::Two, _) => [4 + 3 * reach / SIDE as i64, 1],
            (Dimensions::Three, _) => [2, SIDE as i64 / layout.sides[2]],
        };
        let mut tiling = Self {
            layout,
            world: layout.topology.bounds(),
            margins: layout.topology.dimensions().margins(reach),
            chunks: [across, across, deep],
            max_cost: 0.0,
        };
        tiling.max_cost = 1.25 * tiling.cost(tiling.cells_of([0; 3]));
        tiling
    }

    /// Adds to `regions` the boxes that hold every cell within reach of `changes`. They may overlap.
    #[inline]
    pub fn surround(&self, changes: impl Iterator<Item = Bounds>, regions: &mut Vec<Bounds>) {
        let mut is_border_awake = false;
        for near in changes.map(|cells| cells.grown(self.margins)) {
            if self.world.contains_box(near) {
                regions.push(near);
            } else if self.layout.topology.twist().is_some() {
                regions.push(near.intersection(self.world));
                is_border_awake = true;
            } else {
                self.add_wrapped(near, regions);
            }
        }
        if is_border_awake {
            for axis in [0, 1] {
                for corner in [self.world.min, self.world.max] {
                    let mut side = self.world;
                    [side.min[axis], side.max[axis]] = [corner[axis]; 2];
                    regions.push(side);
                }
            }
        }
    }

    /// Adds the parts of the world that a box covers, across wrapping edges too.
    fn add_wrapped(&self, cells: Bounds, regions: &mut Vec<Bounds>) {
        let Bounds { min, max } = self.world;
        let first = regions.len();
        regions.push(cells.intersection(self.world));
        for axis in Axis::ALL {
            if self.layout.topology.edges_on(axis) != Edges::Wrap {
                continue;
            }
            let side = self.world.sides()[axis];
            let across = if cells.sides()[axis] >= side {
                for part in &mut regions[first..] {
                    [part.min[axis], part.max[axis]] = [min[axis], max[axis]];
                }
                continue;
            } else if cells.min[axis] < min[axis] {
                [cells.min[axis] + side, max[axis]]
            } else if cells.max[axis] > max[axis] {
                [min[axis], cells.max[axis] - side]
            } else {
                continue;
            };
            for index in first..regions.len() {
                let mut part = regions[index];
                [part.min[axis], part.max[axis]] = across;
                regions.push(part);
            }
        }
    }

    /// Replaces boxes with regions that cover them: one region if that is cheaper, and otherwise one for each tile.
    #[inline]
    pub fn separate(&self, regions: &mut Vec<Bounds>) {
        let Some(all) = Bounds::around(regions.iter().copied()) else {
            return;
        };
        let cost = self.cost(all);
        if cost <= self.max_cost && cost <= regions.iter().map(|&part| self.cost(part)).sum() {
            regions.clear();
            regions.push(all);
        } else {
            self.divide_into_tiles(regions);
        }
    }

    fn divide_into_tiles(&self, regions: &mut Vec<Bounds>) {
        let mut tiles = FxHashMap::with_capacity_and_hasher(regions.len(), Default::default());
        for cells in regions.drain(..) {
            let keys = self.layout.key_bounds(cells);
            let [min, max] = [keys.min, keys.max]
                .map(|key| Axis::ALL.map(|axis| key[axis].div_euclid(self.chunks[axis])));
            Bounds { min, max }.positions().for_each(|tile| {
                let part = cells.intersection(self.cells_of(tile));
                let region: &mut Bounds = tiles.entry(tile).or_insert(part);
                *region = region.union(part);
            });
        }
        regions.extend(tiles.into_values());
    }

    #[inline]
    fn cells_of(&self, tile: Position) -> Bounds {
        let first_cell = |tile: Position| {
            let key = Axis::ALL.map(|axis| tile[axis] * self.chunks[axis]);
            self.layout.first_cell(ChunkKey(key))
        };
        Bounds {
            min: first_cell(tile),
            max: subtract(first_cell(add(tile, [1; 3])), [1; 3]),
        }
    }

    /// The cost of stepping a region, measured in rows of 64 cells. It is a float, since a box may be vast.
    #[inline]
    fn cost(&self, region: Bounds) -> f32 {
        let [width, height, depth] = region.grown(self.margins).sides();
        let strips = (width - 1) / SIDE as i64 + 1;
        ROWS_PER_REGION + strips as f32 * height as f32 * depth as f32
    }
}
