//! Shares the drawing of a tile among turns of a fraction of a second, by timing each turn.
//!
//! Windows resets a card that spends two seconds on one submission, and no signal can stop one. A pixel of cells can
//! cost a thousand times as much as a pixel of sky, so the time of one strip of rows says little about the next. A turn
//! therefore draws small blocks from all over the tile, and each tile starts again from one block.

use std::ops::Range;

use glam::UVec2;
use web_time::Duration;

use crate::Tile;

/// In pixels.
const BLOCK_SIDE: u32 = 16;

/// The drawing of one turn should take as long as a window's frame, within these bounds.
const SHORTEST_BUDGET: Duration = Duration::from_millis(100);
const LONGEST_BUDGET: Duration = Duration::from_millis(400);

/// A device draws about this many blocks side by side. Fewer may be no quicker, so they get the longest budget.
const PARALLEL_BLOCKS: f32 = 512.0;

/// A turn has at most this many times the blocks of the turn before.
const MAX_GROWTH: f32 = 4.0;

/// One turn in this many draws nothing, and so measures the latency.
const IDLE_PERIOD: u32 = 8;

#[derive(Default)]
pub(crate) struct Pacer {
    is_timed: bool,
    /// What a turn takes apart from its drawing. A window learns only once a frame that a turn has ended.
    latency: Duration,
    turns: u32,
    blocks_per_turn: u32,
    size: UVec2,
    /// The blocks that are still to be drawn, numbered through all passes.
    left: Range<u32>,
}

impl Pacer {
    /// Unless it `is_timed`, one turn draws the whole tile.
    pub fn new(is_timed: bool) -> Self {
        Self {
            is_timed,
            ..Self::default()
        }
    }

    /// Begins on a tile of this size, which is to be drawn over `passes` times.
    pub fn start(&mut self, size: UVec2, passes: u32) {
        self.size = size;
        self.left = 0..passes * self.grid().element_product();
        self.blocks_per_turn = 1;
    }

    /// The blocks across the tile and down it.
    fn grid(&self) -> UVec2 {
        self.size.map(|side| side.div_ceil(BLOCK_SIDE))
    }

    /// Whether this turn should draw nothing.
    pub fn is_idle(&self) -> bool {
        self.is_timed && self.turns.is_multiple_of(IDLE_PERIOD)
    }

    pub fn is_done(&self) -> bool {
        self.left.is_empty()
    }

    /// From 0 to 1.
    pub fn share_done(&self) -> f32 {
        self.left.start as f32 / self.left.end.max(1) as f32
    }

    /// Hands `draw` this turn's areas of each pass, in order. Returns whether it could draw them all.
    pub fn take_turn(&mut self, draw: &mut dyn FnMut(u32, &[Tile]) -> bool) -> bool {
        let count = self.grid().element_product();
        let mut end = self.left.end;
        if self.is_timed {
            end = end.min(self.left.start.saturating_add(self.blocks_per_turn));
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

    /// Going through the blocks in strides of the golden ratio spreads any run of them evenly over the tile.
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

    /// Sizes the next turn from the time that the last one took.
    pub fn end_turn(&mut self, elapsed: Duration) {
        if self.is_idle() {
            self.latency = elapsed;
        } else {
            self.latency = self.latency.min(elapsed);
            let budget = self.latency.clamp(SHORTEST_BUDGET, LONGEST_BUDGET);
            let blocks_within = |budget: Duration| {
                let ratio = budget.div_duration_f32(elapsed - self.latency);
                // A quick turn may only have had cheap blocks, so turns grow more slowly than they shrink.
                let growth = ratio.min(ratio.sqrt());
                self.blocks_per_turn as f32 * growth.min(MAX_GROWTH)
            };
            let blocks = blocks_within(LONGEST_BUDGET).min(PARALLEL_BLOCKS);
            self.blocks_per_turn = (blocks_within(budget).max(blocks).ceil() as u32).max(1);
        }
        self.turns += 1;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TILE: UVec2 = UVec2::splat(1024);

    fn pixels_of(area: &Tile) -> impl Iterator<Item = UVec2> {
        let row = move |y| (0..area.size.x).map(move |x| area.corner + UVec2::new(x, y));
        (0..area.size.y).flat_map(row)
    }

    /// Runs a tile under a made-up clock, and returns the seconds of drawing in each turn.
    fn turns(
        pacer: &mut Pacer,
        latency: impl Fn(usize) -> f32,
        mut seconds_for: impl FnMut(u32, UVec2) -> f32,
    ) -> Vec<f32> {
        let mut turns = Vec::new();
        while !pacer.is_done() {
            let mut seconds = 0.0;
            if !pacer.is_idle() {
                pacer.take_turn(&mut |pass, areas| {
                    let pixels = areas.iter().flat_map(pixels_of);
                    seconds += pixels.map(|pixel| seconds_for(pass, pixel)).sum::<f32>();
                    true
                });
            }
            pacer.end_turn(Duration::from_secs_f32(seconds + latency(turns.len())));
            turns.push(seconds);
        }
        turns
    }

    #[test]
    fn every_pixel_is_drawn_once_in_each_pass_and_in_their_order() {
        for size in [[1, 1], [33, 1], [70, 200], [192, 160], [1536, 40]].map(UVec2::from) {
            for seconds in [0.0, 1e-5, 1.0] {
                let mut pacer = Pacer::new(true);
                pacer.start(size, 7);
                let mut passes_drawn = vec![0; size.element_product() as usize];
                let draw = |pass, pixel: UVec2| {
                    assert!(pixel.cmplt(size).all());
                    let drawn = &mut passes_drawn[(pixel.y * size.x + pixel.x) as usize];
                    assert_eq!(*drawn, pass);
                    *drawn += 1;
                    seconds
                };
                turns(&mut pacer, |_| 0.0, draw);
                assert!(passes_drawn.iter().all(|&drawn| drawn == 7), "{size}");
            }
        }
    }

    #[test]
    fn no_turn_nears_two_seconds_where_cheap_pixels_give_way_to_dear_ones() {
        let shapes: [fn(UVec2) -> bool; 6] = [
            |_| false,
            |_| true,
            |pixel| pixel.y > 700,
            |pixel| pixel.x > 900,
            |pixel| (500..540).contains(&pixel.y),
            |pixel| pixel.as_vec2().distance(glam::Vec2::splat(600.0)) < 200.0,
        ];
        let mut pacer = Pacer::new(true);
        for (index, is_dear) in shapes.into_iter().enumerate() {
            pacer.start(TILE, 1);
            // A whole tile of dear pixels takes over a minute.
            let cost = |_, pixel| if is_dear(pixel) { 6e-5 } else { 1e-8 };
            let turns = turns(&mut pacer, |_| 0.0, cost);
            let longest = turns.into_iter().fold(0.0, f32::max);
            assert!(longest < 1.0, "shape {index} has a turn of {longest} s");
        }
    }

    #[test]
    fn a_device_that_draws_many_blocks_as_quickly_as_one_is_given_many() {
        let mut pacer = Pacer::new(true);
        pacer.start(TILE, 1);
        for _ in 0..30 {
            let is_drawing = !pacer.is_idle() && pacer.take_turn(&mut |_, _| true);
            pacer.end_turn(Duration::from_millis(if is_drawing { 150 } else { 0 }));
        }
        assert!(pacer.is_done());
    }

    #[test]
    fn slow_frames_are_not_taken_for_slow_drawing() {
        let frames: [fn(usize) -> f32; 4] = [
            |_| 0.016,
            |_| 0.099,
            |_| 0.8,
            |turn| if turn < 3 { 0.016 } else { 0.3 },
        ];
        for (index, frame) in frames.into_iter().enumerate() {
            let mut pacer = Pacer::new(true);
            pacer.start(TILE, 1);
            let count = turns(&mut pacer, frame, |_, _| 1e-8).len();
            assert!(count <= 16, "case {index} takes {count} turns");
        }
    }
}
