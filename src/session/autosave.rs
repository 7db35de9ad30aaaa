//! Decides when the world is worth keeping against a crash, and writes it as text.

use std::time::Duration;

use web_time::Instant;

use crate::editor::Settled;
use crate::formats::{Export, Format, FormatError, KeptWorld, link};
use crate::scene::{Preset, Record, View};

/// A running world is saved this often. An edit is saved at once.
const INTERVAL: Duration = Duration::from_secs(10);

/// A larger world is saved as a link, which replays it, since writing its cells would be felt.
const MAX_CELLS: u64 = 300_000;

/// A world that deserves saving, and fits in neither form.
#[derive(Clone, Copy, Debug, thiserror::Error)]
#[error("it is too large")]
pub struct TooLargeToKeep;

#[derive(Default)]
pub(super) struct AutosaveSchedule {
    last: Option<LastSave>,
}

struct LastSave {
    record: Record,
    generation: u64,
    time: Instant,
}

impl AutosaveSchedule {
    pub fn text_if_due(
        &mut self,
        now: Settled,
        view: View,
    ) -> Option<Result<String, TooLargeToKeep>> {
        let generation = now.universe.generation();
        let is_saved = |last: &LastSave| {
            last.record == *now.record
                && (last.generation == generation || last.time.elapsed() < INTERVAL)
        };
        if self.last.as_ref().is_some_and(is_saved) || !is_users_own(now.record) {
            return None;
        }
        self.last = Some(LastSave {
            record: now.record.clone(),
            generation,
            time: Instant::now(),
        });
        let cells = now.universe.population().total();
        let kept_at = web_time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
        Some(match text_of(&now.export(Some(view)), cells) {
            Ok(text) => Ok(KeptWorld::stamped(&text, kept_at, cells)),
            Err(_) => Err(TooLargeToKeep),
        })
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
