//! Progress bars, and stopping with Ctrl+C.

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::editor::Timeline;
use crate::life::Work;

/// The stepping between updates of a bar.
pub const SLICE: Work = Work::milliseconds(65);

/// Shorter work shows no bar.
const DELAY: Duration = Duration::from_millis(500);

static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on Ctrl+C asks the work to stop in good order. A second one ends the program at once.
pub fn catch_interrupts() {
    // Without a handler Ctrl+C still ends the program, and no finished file is harmed.
    let _ = ctrlc::set_handler(|| {
        if IS_INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(1);
        }
    });
}

pub fn is_interrupted() -> bool {
    IS_INTERRUPTED.load(Ordering::Relaxed)
}

pub fn check_interrupt() -> anyhow::Result<()> {
    anyhow::ensure!(!is_interrupted(), "stopped by Ctrl+C");
    Ok(())
}

/// A bar on standard error, if that is a terminal. It is cleared when dropped.
pub struct Progress(ProgressBar);

impl Progress {
    pub fn new(length: u64, what: &str) -> Self {
        Self::with_template(
            length,
            &format!("{{wide_bar}} {{percent}}% {what}, {{eta}} left"),
        )
    }

    /// Counts things, and shows their rate.
    pub fn counting(length: u64, things: &str) -> Self {
        Self::with_template(
            length,
            &format!(
                "{{wide_bar}} {{human_pos}}/{{human_len}} {things}, {{per_sec:0}}, {{eta}} left"
            ),
        )
    }

    fn with_template(length: u64, template: &str) -> Self {
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        Self(
            ProgressBar::new(length)
                .with_style(style)
                .with_finish(ProgressFinish::Abandon),
        )
    }

    pub fn set(&self, position: u64) {
        if self.0.elapsed() > DELAY {
            self.0.set_position(position);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}

/// Does all the work that a timeline has been asked for.
pub fn catch_up(timeline: &mut Timeline) -> anyhow::Result<()> {
    let first = timeline.generation();
    let progress = Progress::counting(timeline.target().saturating_sub(first), "generations");
    while timeline.has_work() {
        check_interrupt()?;
        timeline.work(SLICE)?;
        progress.set(timeline.generation() - first);
    }
    Ok(())
}
