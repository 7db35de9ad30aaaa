//! Steps a run, with its statistics.

use std::time::{Duration, Instant};

use life::UniverseError;
use scene::AgeCounter;
use session::Exporter;
use session::editor::Timeline;

use super::stats::Stats;
use crate::cli::progress::SLICE;
use crate::cli::signals;

pub struct StepLoop<'a> {
    pub timeline: Timeline,
    pub stats: Option<Stats<'a>>,
    /// The time spent on stepping alone.
    pub time: Duration,
}

impl StepLoop<'_> {
    /// Steps until generation `last`, or until a signal, and calls `show` with the generations reached on the way. Even
    /// after an error, the world is at a complete generation.
    ///
    /// If `exporter` will need the ages at `last`, it starts to count them in time, and so need not replay the run.
    pub fn step_for(
        &mut self,
        exporter: Option<&mut Exporter>,
        last: u64,
        show: &dyn Fn(u64),
    ) -> Result<(), UniverseError> {
        let needs_ages =
            |exporter: &&mut Exporter| exporter.needs_ages(self.timeline.finish_generation());
        let Some(exporter) = exporter.filter(needs_ages) else {
            return self.step(last, show);
        };
        let early = last.checked_sub(AgeCounter::OLDEST);
        let Some(early) = early.filter(|&early| early > self.timeline.target()) else {
            return self.step(last, show);
        };
        self.step(early, show)?;
        exporter.start_counting_ages(self.timeline.settle()?)?;
        let outcome = self.step(last, show);
        if self.timeline.generation() < last {
            exporter.forget_ages();
        }
        outcome
    }

    fn step(&mut self, last: u64, show: &dyn Fn(u64)) -> Result<(), UniverseError> {
        let timeline = &mut self.timeline;
        // The first pass of the loop only replays a link or a preset to the generation that it opens at.
        loop {
            while timeline.has_work() && signals::check().is_ok() {
                let began = Instant::now();
                let outcome = timeline.work(SLICE);
                self.time += began.elapsed();
                outcome?;
                show(timeline.progress());
            }
            let is_stopped = signals::check().is_err();
            if is_stopped {
                timeline.stop();
            }
            let now = timeline.settle()?;
            if let Some(stats) = &mut self.stats {
                stats.record(now.universe);
            }
            let left = last - timeline.target();
            if left == 0 || is_stopped {
                return Ok(());
            }
            timeline.expect_to_reach(last);
            timeline.request(if self.stats.is_some() { 1 } else { left })?;
        }
    }
}
