//! Decides when the world is worth keeping against a crash, and writes it as text.

use std::time::Duration;

use web_time::Instant;

use super::Timeline;
use crate::formats::{Export, Format, FormatError, KeptWorld, link};
use crate::scene::{Preset, Record, View};

/// A running world is saved this often. An edit is saved at once.
const INTERVAL: Duration = Duration::from_secs(10);

/// A larger world is saved as a link, which replays it, since writing its cells would be felt.
const MAX_CELLS: u64 = 300_000;

#[derive(Default)]
pub(super) struct Autosave {
    /// The record and generation last saved, and when.
    last: Option<(Record, u64, Instant)>,
}

impl Autosave {
    /// `Err` is a world that deserves saving and is too large for it.
    pub fn text_if_due(&mut self, timeline: &Timeline, view: View) -> Option<Result<String, ()>> {
        let (record, generation) = (timeline.record(), timeline.universe().generation());
        let is_saved = |(saved, at, when): &(Record, u64, Instant)| {
            saved == record && (*at == generation || when.elapsed() < INTERVAL)
        };
        if self.last.as_ref().is_some_and(is_saved) || !is_users_own(record) {
            return None;
        }
        self.last = Some((record.clone(), generation, Instant::now()));
        let cells = timeline.universe().population().total();
        let now = web_time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        let text = text_of(&timeline.export(Some(view)), cells);
        Some(text.map(|text| KeptWorld::stamped(&text, now, cells)).map_err(drop))
    }
}

fn text_of(export: &Export, cells: u64) -> Result<String, FormatError> {
    let start = export.record.scene.pattern();
    if cells + start.map_or(0, |pattern| pattern.population().total()) > MAX_CELLS {
        return link::write_with_future(export);
    }
    let mut bytes = Vec::new();
    Format::SAVED_WORLD.write(export, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A preset or an empty world is a click away, and must not replace someone's drawing.
fn is_users_own(record: &Record) -> bool {
    let scene = &record.scene;
    let is_like = |preset: &Preset| {
        preset.scene.rule == scene.rule
            && preset.scene.topology == scene.topology
            && preset.scene.pattern() == scene.pattern()
    };
    !record.changes.is_empty()
        || !(scene.pattern().is_some_and(|pattern| pattern.is_empty())
            || Preset::all().iter().any(is_like))
}
