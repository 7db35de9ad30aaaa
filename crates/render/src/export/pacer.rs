//! Splits the drawing of a tile into batches of a fraction of a second, by timing each batch.
//!
//! Windows resets a GPU that spends two seconds on one submission, and no signal can interrupt a submission. A pixel
//! of cells can cost a thousand times as much as a pixel of sky, so the time of one strip of rows says little about
//! the next. A batch therefore draws small blocks from all over the tile, and each tile starts again from one block.

use std::ops::Range;

use glam::UVec2;
use web_time::Duration;

use crate::Tile;

/// The side of a block, in pixels.
const BLOCK_SIDE: u32 = 16;

/// A batch should draw for as long as a frame of the window takes, within these bounds.
const SHORTEST_BUDGET: Duration = Duration::from_millis(100);
const LONGEST_BUDGET: Duration = Duration::from_millis(400);

/// A GPU draws about this many blocks in parallel. A smaller batch may be no quicker, so it gets the longest budget.
const PARALLEL_BLOCKS: f32 = 512.0;

/// A batch has at most this many times the blocks of the previous batch.
const MAX_GROWTH: f32 = 4.0;

/// Every eighth batch draws nothing, in order to measure the latency.
const IDLE_PERIOD: u32 = 8;

#[derive(Default)]
pub(crate) struct Pacer {
    is_timed: bool,
    /// The time that a batch takes apart from its drawing. A window checks only once a frame whether a batch has
    /// ended.
    latency: Duration,
    batches: u32,
    blocks_per_batch: u32,
    size: UVec2,
    /// The blocks that are still to be drawn, numbered through all passes.
    left: Range<u32>,
}

impl Pacer {
    /// Makes a pacer. If `is_timed` is false, one batch draws the whole tile.
    pub fn new(is_timed: bool) -> Self {
        Self {
            is_timed,
            ..Self::default()
        }
    }

    /// Begins a tile of this size, which is to be drawn `passes` times.
    pub fn start(&mut self, size: UVec2, passes: u32) {
        self.size = size;
        self.left = 0..passes * self.grid().element_product();
        self.blocks_per_batch = 1;
    }

    /// The blocks across the tile and down it.
    fn grid(&self) -> UVec2 {
        self.size.map(|side| side.div_ceil(BLOCK_SIDE))
    }

    /// Whether this batch should draw nothing.
    pub fn is_idle(&self) -> bool {
        self.is_timed && self.batches.is_multiple_of(IDLE_PERIOD)
    }

    pub fn is_done(&self) -> bool {
        self.left.is_empty()
    }

    /// The share of the tile's work that is done, from 0 to 1.
    pub fn share_done(&self) -> f32 {
        self.left.start as f32 / self.left.end.max(1) as f32
    }

    /// Calls `draw` with this batch's areas for each pass, in order. Returns whether every call succeeded.
    pub fn draw_batch(&mut self, draw: &mut dyn FnMut(u32, &[Tile]) -> bool) -> bool {
        let count = self.grid().element_product();
        let mut end = self.left.end;
        if self.is_timed {
            end = end.min(self.left.start.saturating_add(self.blocks_per_batch));
        }
        let mut is_drawn = true;
        while self.left.start < end {
            let first = self.left.start % count;
            let length = (count - first).min(end - self.left.start);
            is_drawn &= draw(self.left.start / count, &self.areas(first..first + length));
            self.left.start += length;
        }
        is_drawn
    }

    /// Returns the areas of a run of blocks. Visiting blocks in strides of the golden ratio spreads any run evenly
    /// over the tile.
    fn areas(&self, blocks: Range<u32>) -> Vec<Tile> {
        let grid = self.grid();
        let count = grid.element_product();
        if blocks == (0..count) {
            return vec![Tile::whole(self.size.as_vec2())];
        }
        let mut stride = count * 618 / 1000;
        while (2..=count)
            .any(|factor| stride.is_multiple_of(factor) && count.is_multiple_of(factor))
        {
            stride += 1;
        }
        let area = |block: u32| {
            let place = block * stride % count;
            let corner = UVec2::new(place % grid.x, place / grid.x) * BLOCK_SIDE;
            let size = (self.size - corner).min(UVec2::splat(BLOCK_SIDE));
            Tile { corner, size }
        };
        blocks.map(area).collect()
    }

    /// Sizes the next batch from the time that the last one took.
    pub fn end_batch(&mut self, elapsed: Duration) {
        if self.is_idle() {
            self.latency = elapsed;
        } else {
            self.latency = self.latency.min(elapsed);
            let budget = self.latency.clamp(SHORTEST_BUDGET, LONGEST_BUDGET);
            let blocks_within = |budget: Duration| {
                let ratio = budget.div_duration_f32(elapsed - self.latency);
                // A quick batch may only have had cheap blocks, so batches grow more slowly than they shrink.
                let growth = ratio.min(ratio.sqrt());
                self.blocks_per_batch as f32 * growth.min(MAX_GROWTH)
            };
            let blocks = blocks_within(LONGEST_BUDGET).min(PARALLEL_BLOCKS);
            self.blocks_per_batch = (blocks_within(budget).max(blocks).ceil() as u32).max(1);
        }
        self.batches += 1;
    }
}
