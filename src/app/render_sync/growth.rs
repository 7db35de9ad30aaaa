//! The animation in which cubes grow and shrink from one generation to the next.

use std::time::Duration;

use crate::app::action::Speed;

/// Above this many generations a second, the animation is too quick to see.
const MAX_RATE: u32 = 15;

/// How long the animation lasts after a single manual step.
const STEP_SECONDS: f32 = 0.2;

/// An animation with fewer frames than this would only make the cubes flicker.
const MIN_FRAMES: f32 = 3.0;

pub(super) struct GrowthAnimation {
    generation: u64,
    /// The animation's progress, from 0 to 1.
    pub share: f32,
}

impl Default for GrowthAnimation {
    fn default() -> Self {
        Self {
            generation: 0,
            share: 1.0,
        }
    }
}

impl GrowthAnimation {
    /// How long one generation's animation lasts, or `None` if it would be too quick to see.
    pub fn seconds(speed: Speed, is_playing: bool) -> Option<f32> {
        let rate = speed.rate().filter(|&rate| rate <= MAX_RATE)?;
        Some(if is_playing {
            1.0 / rate as f32
        } else {
            STEP_SECONDS
        })
    }

    pub fn follow(&mut self, generation: u64, seconds: Option<f32>, frame: Duration) {
        let earlier = std::mem::replace(&mut self.generation, generation);
        let step = seconds.map_or(1.0, |seconds| frame.as_secs_f32() / seconds);
        let is_next = earlier.checked_add(1) == Some(generation);
        self.share = if generation == earlier {
            (self.share + step).min(1.0)
        } else if is_next && step * MIN_FRAMES <= 1.0 {
            step
        } else {
            1.0
        };
    }
}
