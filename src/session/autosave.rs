//! Decides when the world is worth keeping against a crash, and writes it as text.

use std::time::Duration;

use borsh::{BorshDeserialize, BorshSerialize};
use web_time::Instant;

use crate::editor::Settled;
use crate::formats::{Export, Format, FormatError, KeptWorld, link};
use crate::life::{Cells, Tree};
use crate::scene::{Preset, Record, Start, View};

/// A running world is saved this often. An edit is saved at once.
const INTERVAL: Duration = Duration::from_secs(10);

/// A larger world is saved as a link, which replays it, since writing its cells would be felt.
const MAX_CELLS: u64 = 300_000;

/// The same for a tree, whose text is about as long.
const MAX_TREE_BYTES: u64 = 1_000_000;

/// A world that deserves saving, and fits in neither form.
#[derive(Clone, Copy, Debug, thiserror::Error, BorshSerialize, BorshDeserialize)]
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
        Some(match text_of(now.export(Some(view))) {
            Ok(text) => Ok(KeptWorld::stamped(&text, kept_at, cells)),
            Err(_) => Err(TooLargeToKeep),
        })
    }
}

fn text_of(mut export: Export) -> Result<String, FormatError> {
    let start = &export.record.scene.start;
    let present = export.universe.population().total();
    if present.saturating_add(start.cell_count()) > MAX_CELLS {
        let link = link::write_with_future(&export);
        if link.is_ok() || !is_small_as_trees(start, export.universe.cells()) {
            return link;
        }
    }
    export.max_listed_cells = MAX_CELLS;
    let mut bytes = Vec::new();
    Format::SAVED_WORLD.write(&export, &mut bytes)?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

fn is_small_as_trees(start: &Start, present: Cells) -> bool {
    let is_small = |tree: &Tree| tree.memory() <= MAX_TREE_BYTES;
    let is_start_small = match start {
        Start::Tree(tree) => is_small(tree),
        listed => listed.cell_count() <= MAX_CELLS,
    };
    is_start_small && matches!(present, Cells::Tree(tree, _) if is_small(tree))
}

/// A preset or an empty world is a click away, and must not replace someone's drawing.
fn is_users_own(record: &Record) -> bool {
    let scene = &record.scene;
    let is_like = |preset: &Preset| {
        preset.scene.rule == scene.rule
            && preset.scene.topology == scene.topology
            && (preset.scene.start == scene.start
                || preset.scene.soup().and(scene.soup()).is_some())
    };
    !record.changes.is_empty()
        || !(scene.pattern().is_some_and(|pattern| pattern.is_empty())
            || Preset::all().iter().any(is_like))
}
