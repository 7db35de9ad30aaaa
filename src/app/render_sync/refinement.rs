//! Spreads the drawing of a fine picture over several frames, so that the panels stay responsive.

use std::time::Duration;

use render::Strip;

/// A pace is the number of passes over the whole picture that one frame draws.
const FIRST_PACE: f32 = 1.0 / 8.0;
const MIN_PACE: f32 = 1.0 / 16.0;
const MAX_PACE: f32 = 4.0;

const QUICK_FRAME: Duration = Duration::from_millis(35);
const SLOW_FRAME: Duration = Duration::from_millis(150);

pub struct Refinement {
    height: u32,
    passes: u32,
    /// The rows drawn so far, summed over all passes.
    rows_done: u32,
    pace: f32,
}

impl Refinement {
    pub fn new(height: u32, passes: u32) -> Self {
        Self {
            height: height.max(1),
            passes,
            rows_done: 0,
            pace: FIRST_PACE,
        }
    }

    pub fn passes_done(&self) -> u32 {
        self.rows_done / self.height
    }

    pub fn is_done(&self) -> bool {
        self.passes_done() >= self.passes
    }

    /// The strips to draw in this frame, given how long the previous frame took.
    pub fn next_strips(&mut self, frame: Duration) -> Vec<Strip> {
        if frame < QUICK_FRAME {
            self.pace = (self.pace * 1.25).min(MAX_PACE);
        } else if frame > SLOW_FRAME {
            self.pace = (self.pace * 0.6).max(MIN_PACE);
        }
        let mut rows_left = (self.pace * self.height as f32).ceil() as u32;
        let mut strips = Vec::new();
        while rows_left > 0 && !self.is_done() {
            let first = self.rows_done % self.height;
            let count = rows_left.min(self.height - first);
            strips.push(Strip {
                pass: self.passes_done(),
                rows: first..first + count,
            });
            self.rows_done += count;
            rows_left -= count;
        }
        strips
    }
}
