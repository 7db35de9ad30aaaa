//! Under `auto`, decides between the processor and the card by timing both.

use crate::BitPlanes;

/// Opening a device and compiling a shader must be little beside the stepping.
const FIRST_PATIENCE_SECONDS: f64 = 2.0;

/// Moving a world to the card and back takes about as long as this many of the processor's steps.
const STEPS_OF_A_MOVE: f64 = 20.0;

/// A card takes about this long to answer at all.
const SHORTEST_STEP_WORTH_TRYING: f64 = 200e-6;

/// The card must be this many times as fast.
const MARGIN: f64 = 1.25;

#[derive(Clone)]
pub struct Contest {
    /// The seconds of stepping that are worth a trial. Each lost one raises it.
    patience: f64,
    /// On the processor, since the last trial.
    seconds: f64,
    steps: u64,
    /// The last trial's seconds: a step on the card, and a chunk's step on the processor.
    card_step: f64,
    chunk_step: f64,
}

impl Default for Contest {
    fn default() -> Self {
        Self {
            patience: FIRST_PATIENCE_SECONDS,
            seconds: 0.0,
            steps: 0,
            card_step: 0.0,
            chunk_step: 0.0,
        }
    }
}

impl Contest {
    pub fn note_processor(&mut self, seconds: f64, steps: u64) {
        self.seconds += seconds;
        self.steps = self.steps.saturating_add(steps);
        // Only the recent past tells what a world costs now.
        if self.seconds > 2.0 * self.worth_a_trial() && self.steps > 1 {
            self.seconds /= 2.0;
            self.steps /= 2;
        }
    }

    fn processor_step(&self) -> f64 {
        self.seconds / self.steps.max(1) as f64
    }

    fn worth_a_trial(&self) -> f64 {
        self.patience
            .max(2.0 * STEPS_OF_A_MOVE * self.processor_step())
    }

    pub fn wants_trial(&self, steps_left: u64) -> bool {
        let step = self.processor_step();
        let is_measured = self.steps >= 4 && self.seconds >= self.patience / 8.0;
        let is_long = self.seconds + step * steps_left as f64 >= self.worth_a_trial();
        is_measured && is_long && step >= SHORTEST_STEP_WORTH_TRYING
    }

    /// Returns whether the card has won.
    pub fn judge(&mut self, card_step: f64, chunks: usize) -> bool {
        let has_won = MARGIN * card_step < self.processor_step();
        *self = Self {
            patience: if has_won {
                self.patience
            } else {
                8.0 * self.patience
            },
            card_step,
            chunk_step: self.processor_step() / chunks.max(1) as f64,
            ..Self::default()
        };
        has_won
    }

    /// The processor steps only the chunks that change, so it wins back a world that has settled.
    pub fn has_settled(&self, earlier: &BitPlanes, now: &BitPlanes) -> bool {
        let chunks = now.chunks();
        let changed = chunks.filter(|chunk| chunk.stacks != earlier.chunk_at(chunk.key).stacks);
        MARGIN * self.chunk_step * (changed.count() as f64) < self.card_step
    }
}
