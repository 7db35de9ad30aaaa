//! Finds the regions that a generation has to step. No two regions share a chunk.

use rustc_hash::FxHashMap;

use crate::cells::Layout;
use crate::{Axis, Bounds, ChunkKey, Edges, Position, SIDE, Topology, add, subtract};

/// Returns boxes that hold every cell within `reach` of `changes`.
pub(super) fn near(
    changes: impl Iterator<Item = Bounds>,
    layout: &Layout,
    reach: i64,
) -> Vec<Bounds> {
    let topology = layout.topology;
    let world = topology.bounds();
    let margins = topology.dimensions().margins(reach);
    let mut tiles = Tiles::new(layout, reach);
    let mut is_border_awake = false;
    for near in changes.map(|cells| cells.grown(margins)) {
        if world.contains_box(near) {
            tiles.cover(near);
        } else if topology.twist().is_some() {
            tiles.cover(near.intersection(world));
            is_border_awake = true;
        } else {
            wrapped(near, topology).for_each(|part| tiles.cover(part));
        }
    }
    if is_border_awake {
        for (axis, corner) in [0, 1]
            .into_iter()
            .flat_map(|axis| [(axis, world.min), (axis, world.max)])
        {
            let mut side = world;
            [side.min[axis], side.max[axis]] = [corner[axis]; 2];
            tiles.cover(side);
        }
    }
    tiles.regions.into_values().collect()
}

/// Returns the parts of the world that a box covers, across wrapping edges too.
fn wrapped(cells: Bounds, topology: Topology) -> impl Iterator<Item = Bounds> {
    let world = topology.bounds();
    let laps = Axis::ALL.map(|axis| i64::from(topology.edges_on(axis) == Edges::Wrap));
    let moved = Bounds::of_cell([0; 3])
        .grown(laps)
        .positions()
        .map(move |laps| {
            let shift = Axis::ALL.map(|axis| laps[axis] * i64::from(topology.sides()[axis]));
            Bounds {
                min: add(cells.min, shift),
                max: add(cells.max, shift),
            }
        });
    moved
        .filter(move |part| part.intersects(world))
        .map(move |part| part.intersection(world))
}

struct Tiles<'a> {
    layout: &'a Layout,
    /// The number of chunks along each side of a tile.
    chunks: [i64; 3],
    regions: FxHashMap<Position, Bounds>,
}

impl<'a> Tiles<'a> {
    /// A longer reach gets larger tiles, which spend a smaller share of their work on margins.
    fn new(layout: &'a Layout, reach: i64) -> Self {
        let across = match (reach, layout.layers()) {
            (1, 1) => 1,
            _ => (4 * reach / SIDE as i64).max(2),
        };
        Self {
            layout,
            chunks: [across, across, SIDE as i64 / layout.sides[2]],
            regions: FxHashMap::default(),
        }
    }

    fn cover(&mut self, cells: Bounds) {
        let keys = self.layout.key_bounds(cells);
        let [min, max] = [keys.min, keys.max]
            .map(|key| Axis::ALL.map(|axis| key[axis].div_euclid(self.chunks[axis])));
        for tile in (Bounds { min, max }).positions() {
            let first_cell = |tile: Position| {
                self.layout.first_cell(ChunkKey(
                    Axis::ALL.map(|axis| tile[axis] * self.chunks[axis]),
                ))
            };
            let part = cells.intersection(Bounds {
                min: first_cell(tile),
                max: subtract(first_cell(add(tile, [1; 3])), [1; 3]),
            });
            let region = self.regions.entry(tile).or_insert(part);
            *region = region.union(part);
        }
    }
}
