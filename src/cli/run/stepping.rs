//! Steps a run, with its progress bar and its statistics.

use std::time::{Duration, Instant};

use super::stats::Stats;
use crate::cli::progress::{self, Progress, SLICE};
use crate::editor::Timeline;
use crate::life::UniverseError;

#[derive(Default)]
pub struct Outcome {
    /// Spent in steps alone.
    pub time: Duration,
    /// What stopped the world early, if anything did. It is still whole then.
    pub halt: Option<UniverseError>,
}

pub fn step(
    timeline: &mut Timeline,
    generations: u64,
    mut stats: Option<&mut Stats>,
) -> anyhow::Result<Outcome> {
    let first = timeline.generation();
    let last = timeline
        .target()
        .checked_add(generations)
        .ok_or(UniverseError::LastGeneration)?;
    let progress = Progress::counting(last - first, "generations");
    let mut outcome = Outcome::default();
    // The first round only lets a link catch up to its own generation.
    loop {
        while timeline.has_work() {
            progress::check_interrupt()?;
            let began = Instant::now();
            outcome.halt = timeline.work(SLICE).err();
            outcome.time += began.elapsed();
            if outcome.halt.is_some() {
                return Ok(outcome);
            }
            progress.set(timeline.generation() - first);
        }
        if let Some(stats) = &mut stats {
            stats.record(timeline.settle()?.universe)?;
        }
        match last - timeline.target() {
            0 => return Ok(outcome),
            left => timeline.request(if stats.is_some() { 1 } else { left })?,
        }
    }
}
