//! Under `auto`, chooses between the CPU and the GPU by timing both.

use crate::BitPlanes;

/// The seconds of stepping that justify a first trial, which must outweigh opening a device and compiling a shader.
const FIRST_TRIAL_SECONDS: f64 = 2.0;

/// Moving a world to the GPU and back takes about as long as this many steps on the CPU.
const STEPS_OF_A_MOVE: f64 = 20.0;

/// A GPU takes about this many seconds to answer even an empty submission.
const SHORTEST_STEP_WORTH_TRYING: f64 = 200e-6;

/// An engine must be this many times as fast as the other to take the world from it.
const MARGIN: f64 = 1.25;

#[derive(Clone)]
pub struct GpuBenchmark {
    /// The seconds of stepping that justify a trial. Each trial that the GPU loses raises this.
    trial_threshold: f64,
    /// The seconds spent and the steps taken on the CPU since the last trial.
    seconds: f64,
    steps: u64,
    /// The seconds of a step on the GPU, and of one chunk's step on the CPU, at the last trial.
    gpu_step: f64,
    chunk_step: f64,
}

impl Default for GpuBenchmark {
    fn default() -> Self {
        Self {
            trial_threshold: FIRST_TRIAL_SECONDS,
            seconds: 0.0,
            steps: 0,
            gpu_step: 0.0,
            chunk_step: 0.0,
        }
    }
}

impl GpuBenchmark {
    pub fn record_cpu(&mut self, seconds: f64, steps: u64) {
        self.seconds += seconds;
        self.steps = self.steps.saturating_add(steps);
        // Older timings are discounted, because a world's cost changes as it runs.
        if self.seconds > 2.0 * self.seconds_before_trial() && self.steps > 1 {
            self.seconds /= 2.0;
            self.steps /= 2;
        }
    }

    fn cpu_step(&self) -> f64 {
        self.seconds / self.steps.max(1) as f64
    }

    fn seconds_before_trial(&self) -> f64 {
        self.trial_threshold
            .max(2.0 * STEPS_OF_A_MOVE * self.cpu_step())
    }

    pub fn wants_trial(&self, steps_left: u64) -> bool {
        let step = self.cpu_step();
        let is_measured = self.steps >= 4 && self.seconds >= self.trial_threshold / 8.0;
        let is_long = self.seconds + step * steps_left as f64 >= self.seconds_before_trial();
        is_measured && is_long && step >= SHORTEST_STEP_WORTH_TRYING
    }

    /// Records a trial in which a step took the GPU `gpu_step` seconds, and returns whether the GPU won.
    pub fn record_trial(&mut self, gpu_step: f64, chunks: usize) -> bool {
        let has_won = MARGIN * gpu_step < self.cpu_step();
        *self = Self {
            trial_threshold: if has_won {
                self.trial_threshold
            } else {
                8.0 * self.trial_threshold
            },
            gpu_step,
            chunk_step: self.cpu_step() / chunks.max(1) as f64,
            ..Self::default()
        };
        has_won
    }

    /// Whether the CPU would now be faster. The CPU steps only the chunks that change, so it wins back a settled
    /// world.
    pub fn has_settled(&self, earlier: &BitPlanes, now: &BitPlanes) -> bool {
        let chunks = now.chunks();
        let changed = chunks.filter(|chunk| chunk.stacks != earlier.chunk_at(chunk.key).stacks);
        MARGIN * self.chunk_step * (changed.count() as f64) < self.gpu_step
    }
}
