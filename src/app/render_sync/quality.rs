//! Lowers the quality of a moving picture to keep the frame rate, and raises it again when there is room.

use std::time::Duration;

use render::Shot;

/// The seconds above which a frame counts as slow. A display capped at 30 frames a second stays below this.
const SLOW_FRAME: f32 = 0.042;
const VERY_SLOW_FRAME: f32 = 0.15;
const QUICK_FRAME: f32 = 0.02;

/// The seconds of slow frames after which quality drops. One hitch counts for at most `LONGEST_HITCH`.
const MAX_SLOW_SECONDS: f32 = 0.5;
const LONGEST_HITCH: f32 = 0.3;

/// The seconds of quick frames after which quality rises. Each rise that has to be undone makes the wait longer.
const FIRST_WAIT: f32 = 1.5;
const WAIT_GROWTH: f32 = 4.0;

/// The quality levels. Each gives up something more than the one before.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Quality {
    Best,
    OneRay,
    /// A high-density screen is drawn below its native resolution.
    FewerPixels,
    NoShadows,
    /// Any screen is drawn below its native resolution, if the cells can only be ray-marched.
    Coarse,
}

impl Quality {
    const ALL: [Self; 5] = [
        Self::Best,
        Self::OneRay,
        Self::FewerPixels,
        Self::NoShadows,
        Self::Coarse,
    ];

    fn moved_by(self, steps: isize) -> Self {
        Self::ALL[(self as usize)
            .saturating_add_signed(steps)
            .min(Self::ALL.len() - 1)]
    }

    /// Lowers a shot to this quality. `density` is the screen's physical pixels per logical pixel.
    pub fn applied_to(self, mut shot: Shot, density: f32, is_volume: bool) -> Shot {
        shot.is_supersampled = self == Self::Best;
        shot.look.trace = false;
        if self >= Self::NoShadows {
            shot.look.high_quality = false;
        }
        let mut resolution = 1.0;
        if self >= Self::FewerPixels {
            resolution /= density.clamp(1.0, 2.0);
        }
        if self == Self::Coarse && is_volume {
            resolution *= 0.7;
        }
        shot.scaled(resolution)
    }
}

pub struct QualityGovernor {
    pub quality: Quality,
    slow_seconds: f32,
    quick_seconds: f32,
    wait: f32,
    has_just_risen: bool,
}

impl Default for QualityGovernor {
    fn default() -> Self {
        Self {
            quality: Quality::OneRay,
            slow_seconds: 0.0,
            quick_seconds: 0.0,
            wait: FIRST_WAIT,
            has_just_risen: false,
        }
    }
}

impl QualityGovernor {
    /// Records the duration of a frame in which the picture was moving.
    pub fn record_frame(&mut self, frame: Duration) {
        let seconds = frame.as_secs_f32();
        if seconds > SLOW_FRAME {
            self.slow_seconds += seconds.min(LONGEST_HITCH);
            self.quick_seconds = 0.0;
        } else {
            self.slow_seconds = (self.slow_seconds - seconds / 2.0).max(0.0);
        }
        if seconds < QUICK_FRAME {
            self.quick_seconds += seconds;
        }
        if self.slow_seconds > MAX_SLOW_SECONDS {
            if self.has_just_risen {
                self.wait *= WAIT_GROWTH;
            }
            self.move_by(if seconds > VERY_SLOW_FRAME { 2 } else { 1 });
        } else if self.quick_seconds > self.wait {
            self.move_by(-1);
        }
    }

    fn move_by(&mut self, steps: isize) {
        let next = self.quality.moved_by(steps);
        self.has_just_risen = next < self.quality;
        self.quality = next;
        self.slow_seconds = 0.0;
        self.quick_seconds = 0.0;
    }
}
