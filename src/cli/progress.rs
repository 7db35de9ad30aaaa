//! Progress bars.

use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use life::Work;
use session::editor::Timeline;

use super::signals;

/// How much stepping is done between updates of a progress bar.
pub const SLICE: Work = Work::milliseconds(65);

/// How long work must last before its progress bar appears.
const DELAY: Duration = Duration::from_millis(500);

/// A progress bar on standard error, if that is a terminal. Dropping the bar clears it.
pub struct Progress(ProgressBar);

impl Progress {
    /// Makes a bar that shows a percentage.
    #[cfg(feature = "render")]
    pub fn new(length: u64, what: &str) -> Self {
        Self::with_template(
            length,
            &format!("{{wide_bar}} {{percent}}% {what}, {{eta}} left"),
        )
    }

    /// Makes a bar that shows a count of `things` and their rate.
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

    /// Returns a function that sets the bar's position from another thread.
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

/// Steps a timeline to its target generation, with a progress bar.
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
