//! Progress bars.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::signals;
use crate::editor::Timeline;
use crate::life::Work;

/// The stepping between updates of a bar.
pub const SLICE: Work = Work::milliseconds(65);

/// Shorter work shows no bar.
const DELAY: Duration = Duration::from_millis(500);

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
        set_after_delay(&self.0, position);
    }

    /// For another thread.
    pub fn setter(&self) -> impl Fn(u64) + Send + use<> {
        let bar = self.0.clone();
        move |position| set_after_delay(&bar, position)
    }
}

fn set_after_delay(bar: &ProgressBar, position: u64) {
    if bar.elapsed() > DELAY {
        bar.set_position(position);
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
        signals::check()?;
        timeline.work(SLICE)?;
        progress.set(timeline.progress() - first);
    }
    Ok(())
}
