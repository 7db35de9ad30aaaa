//! Takes a large, busy 3D world several generations on in one pass over its memory.
//!
//! A front moves along z, a slab at a time. Each generation trails the one before it by a layer, so it finds its cells
//! in the cache, and overwrites only what is no longer needed. Each also starts a layer later and wraps around, which
//! joins the ends of a torus. No cell is computed twice.

use std::ops::Range;

use super::Chunked;
use super::grid::Grid;
use super::kernel::{Changes, Task, Tracked};
use super::pass::Pass;
use crate::Revision;
use crate::cells::Layout;

/// A smaller world stays in the cache from one generation to the next.
const MIN_WORLD_BYTES: u64 = 16_000_000;

/// The memory that the front covers in one move. A world needs at least `MIN_THICKNESS` layers in that much, since each
/// move also reads a layer on either side.
const SLAB_BYTES: u64 = 8_000_000;
const MIN_THICKNESS: u64 = 4;

const MAX_DEPTH: u64 = 8;

/// A wavefront cannot pause, so it may count this many times the work that was asked for.
const MAX_OVERRUN: usize = 8;

impl Chunked {
    /// The generations that the next wavefront should take, or `None` if the world is better stepped one at a time.
    pub(super) fn wavefront_depth(&self, generations_left: u64, sheets: usize) -> Option<usize> {
        let planes = &self.grid.planes;
        let (layout, chunks) = (&planes.layout, planes.chunk_count());
        if layout.layers() == 1 || layout.footprint(chunks as u64).bytes < MIN_WORLD_BYTES {
            return None;
        }
        let affordable = sheets.saturating_mul(MAX_OVERRUN) / (chunks * layout.layers());
        let world_layers = layout.topology.sides()[2] as usize;
        let depth = (generations_left.min(MAX_DEPTH) as usize)
            .min(affordable)
            .min(world_layers / 4);
        // A slab is too little work to share, since the threads would wait for each other after every generation of it.
        let is_worthwhile = depth > 1
            && self.grid.is_full()
            && rayon::current_num_threads() == 1
            && MIN_THICKNESS * layer_bytes(layout) <= SLAB_BYTES
            && 8 * self.schedule.awake_count() >= 7 * chunks;
        is_worthwhile.then_some(depth)
    }

    /// Steps every chunk of a full world by `depth` generations, and returns the number of sheets stepped.
    pub(super) fn run_wavefront(&mut self, generation: &mut u64, depth: usize) -> usize {
        let layout = self.grid.planes.layout;
        let world_layers = layout.topology.sides()[2] as usize;
        let mut storeys: Vec<Vec<Task>> = vec![Vec::new(); world_layers.div_ceil(layout.layers())];
        for id in self.schedule.begin_wavefront() {
            storeys[self.grid.chunks[id as usize].key.0[2] as usize].push((id, u64::MAX));
        }
        let thickness = (SLAB_BYTES / layer_bytes(&layout)).clamp(1, 32) as usize;
        for front in (0..world_layers + 2 * depth).step_by(thickness) {
            for lag in 0..depth {
                let [start, end] = [front, front + thickness]
                    .map(|place| place.saturating_sub(2 * lag).min(world_layers) + lag);
                for (storey, layers) in parts(start..end, world_layers, layout.layers()) {
                    let pass = Pass {
                        kernel: &self.kernels[(*generation % 2) as usize ^ (lag % 2)],
                        tasks: &storeys[storey],
                        layers,
                        is_backward: false,
                        tracked: Tracked::All,
                    };
                    let note = |grid: &Grid, tasks: &[Task], changes: &[Changes]| {
                        if lag + 1 == depth {
                            self.schedule.note_all(grid, tasks, changes);
                        }
                    };
                    pass.run(&mut self.grid, &mut self.changes, note);
                }
                self.grid.swap_buffers();
            }
            if depth % 2 == 1 {
                self.grid.swap_buffers();
            }
        }
        if depth % 2 == 1 {
            self.grid.swap_buffers();
        }
        self.grid.planes.revisions[1..].fill(Revision::fresh());
        self.grid.back_revisions[1..].fill(Revision::fresh());
        *generation += depth as u64;
        depth * self.grid.planes.chunk_count() * layout.layers()
    }
}

fn layer_bytes(layout: &Layout) -> u64 {
    let [columns, rows, _] = layout.key_bounds(layout.topology.bounds()).sides();
    layout.footprint((columns * rows) as u64).bytes / layout.layers() as u64
}

/// Splits a range of the world's layers, which may wrap around, into each chunk's z and its own layers.
fn parts(
    mut layers: Range<usize>,
    world_layers: usize,
    chunk_layers: usize,
) -> impl Iterator<Item = (usize, Range<usize>)> {
    std::iter::from_fn(move || {
        let z = layers.start % world_layers;
        let first = z % chunk_layers;
        let count = layers.len().min(chunk_layers - first).min(world_layers - z);
        layers.start += count;
        (count > 0).then_some((z / chunk_layers, first..first + count))
    })
}
