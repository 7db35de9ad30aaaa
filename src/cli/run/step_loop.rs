//! Steps a run, with its progress bar and its statistics.

use std::time::{Duration, Instant};

use life::UniverseError;
use session::editor::Timeline;

use super::stats::Stats;
use crate::cli::progress::{Progress, SLICE};
use crate::cli::signals;

/// Steps until generation `last`, or until a signal. Even after an error, the world is at a complete generation.
///
/// The time spent on stepping alone is added to `time`.
pub fn step(
    timeline: &mut Timeline,
    last: u64,
    mut stats: Option<&mut Stats>,
    time: &mut Duration,
) -> Result<(), UniverseError> {
    let first = timeline.generation();
    let progress = Progress::counting(last - first, "generations");
    // The first pass of the loop only replays a link or a preset to the generation that it opens at.
    loop {
        while timeline.has_work() && signals::check().is_ok() {
            let began = Instant::now();
            let outcome = timeline.work(SLICE);
            *time += began.elapsed();
            outcome?;
            progress.set(timeline.progress() - first);
        }
        let is_stopped = signals::check().is_err();
        if is_stopped {
            timeline.stop();
        }
        let now = timeline.settle()?;
        if let Some(stats) = &mut stats {
            stats.record(now.universe);
        }
        let left = last - timeline.target();
        if left == 0 || is_stopped {
            return Ok(());
        }
        timeline.expect_to_reach(last);
        timeline.request(if stats.is_some() { 1 } else { left })?;
    }
}
