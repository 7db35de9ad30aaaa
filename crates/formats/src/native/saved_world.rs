//! Saved worlds (`.ron`): the current cells, their history, and the view.

use std::io::Write;

use life::BitPlanes;
use scene::{Annotation, Checkpoint, Record, Scene, Story, View};
use serde::{Deserialize, Serialize};

use super::ron_text;
use super::stored_cells::{StoredForm, write_runs};
use super::stored_scene::{
    MAX_EDIT_ROWS, StoredChange, StoredScene, StoredStart, restore_record, store_changes,
};
use super::version::{VERSION_3, check_version};
use crate::text::SAVED_WORLD_MARK;
use crate::text_head::TextHead;
use crate::{Export, FormatError};

#[derive(Serialize, Deserialize)]
struct World {
    version: u32,
    title: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    author: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    view: Option<View>,
    origin: StoredScene,
    changes: Vec<(u64, StoredChange)>,
    now: StoredScene,
    /// The changes after the current generation, in a world that was rewound.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    later: Vec<(u64, StoredChange)>,
}

/// The version field alone. It is parsed first, so that a newer file is refused for its version whatever else it holds.
#[derive(Deserialize)]
#[serde(rename = "World")]
struct VersionOnly {
    version: u32,
}

pub fn has_signature(head: &TextHead) -> bool {
    ["(", "//", "World("]
        .into_iter()
        .any(|prefix| head.starts_with(prefix))
        && head.whole_text.contains("version")
}

pub fn read(text: &str) -> Result<Story, FormatError> {
    let VersionOnly { version } = ron_text::parse(text, "saved world")?;
    check_version("this saved world", version, VERSION_3)?;
    let world: World = ron_text::parse(text, "saved world")?;
    if world
        .view
        .and_then(|view| view.pose)
        .is_some_and(|pose| !pose.is_valid())
    {
        return Err(FormatError::new("its camera is out of range"));
    }
    let generation = world.now.generation;
    let origin = world.origin.into_scene()?;
    let checkpoint = match world.now.start {
        StoredStart::Replayed => None,
        _ => Some(Checkpoint {
            scene: Scene {
                inside: origin.inside.clone(),
                ..world.now.into_scene()?
            },
            changes_made: world.changes.len(),
        }),
    };
    Ok(Story {
        record: restore_record(origin.clone(), world.changes, generation, world.later)?,
        generation,
        checkpoint,
        annotation: Annotation {
            author: world.author,
            comments: world.comments,
        },
        view: world.view,
        opens_paused: true,
        ..Story::new(world.title, origin)
    })
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    if export.record.edit_rows() <= MAX_EDIT_ROWS {
        return write_with_cells(export, &export.record, out);
    }
    let record = Record {
        scene: Scene::capture(export.universe)?,
        changes: Vec::new(),
    };
    let mut notices = write_with_cells(export, &record, out)?;
    notices.push(format!(
        "The saved world has the present cells, and leaves out their history and any later changes, \
         since the edits are past the limit of {MAX_EDIT_ROWS} rows."
    ));
    Ok(notices)
}

/// Writes a saved world without its current cells. Opening the file replays its history to get them.
pub fn write_replay(export: &Export, out: &mut dyn Write) -> Result<(), FormatError> {
    if export.record.edit_rows() > MAX_EDIT_ROWS {
        return Err(FormatError::new("its edits are too large"));
    }
    let text = text_of(export, &export.record, StoredStart::Replayed)?;
    Ok(writeln!(out, "{text}")?)
}

fn write_with_cells(
    export: &Export,
    record: &Record,
    out: &mut dyn Write,
) -> Result<Vec<String>, FormatError> {
    let universe = export.universe;
    let is_unstepped = universe.generation() == record.scene.generation;
    let (now, cells) = if is_unstepped && StoredForm::is_large(universe.population().total()) {
        (StoredStart::Replayed, None)
    } else {
        match StoredForm::of(universe.cells(), universe.limits())? {
            StoredForm::Tree(tree) => (StoredStart::of_tree(&tree, universe.rule())?, None),
            StoredForm::Runs(cells) => (StoredStart::without_runs(&cells), Some(cells)),
        }
    };
    let notice = match &now {
        StoredStart::Tree(tree) => tree.size_notice(),
        _ => None,
    };
    let text = text_of(export, record, now)?;
    match cells {
        Some(cells) => write_with_runs(&text, &cells, out)?,
        None => writeln!(out, "{text}")?,
    }
    Ok(Vec::from_iter(notice))
}

fn text_of(export: &Export, record: &Record, now: StoredStart) -> Result<String, FormatError> {
    let universe = export.universe;
    let (changes, later) = record.changes_around(universe.generation());
    let origin = StoredScene::compact(&record.scene, universe.limits())?;
    let now = StoredScene::of_start(
        now,
        *universe.rule(),
        universe.topology(),
        universe.generation(),
    );
    let text = ron_text::text_of(&World {
        version: origin.version().max(now.version()),
        title: export.title.to_owned(),
        author: export.annotation.author.clone(),
        comments: export.annotation.comments.clone(),
        view: export.view,
        origin,
        changes: store_changes(changes)?,
        now,
        later: store_changes(later)?,
    })?;
    Ok(format!("{SAVED_WORLD_MARK}\n{text}"))
}

/// Writes `text` with the cells streamed into its empty `runs` field, since runs can take far more memory than the
/// world.
fn write_with_runs(text: &str, cells: &BitPlanes, out: &mut dyn Write) -> Result<(), FormatError> {
    let (before, after) = text
        .rsplit_once("runs: \"\"")
        .ok_or_else(|| FormatError::new("the world's cells could not be written"))?;
    write!(out, "{before}runs: \"")?;
    write_runs(cells, out)?;
    Ok(writeln!(out, "\"{after}")?)
}
