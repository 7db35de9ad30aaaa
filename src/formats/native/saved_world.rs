//! Saved worlds (`.ron`): the cells now, how they came to be, and the view.

use std::borrow::Cow;
use std::io::Write;

use serde::{Deserialize, Serialize};

use super::ron_text;
use super::stored_scene::{StoredChange, StoredScene, listed, restore_record, store_changes};
use crate::formats::error::SECOND_VERSION;
use crate::formats::opening::Opening;
use crate::formats::patterns::runs;
use crate::formats::{Export, FormatError};
use crate::life::{BitPlanes, Bounds, Cells};
use crate::scene::{Annotation, Draft, Options, Scene, Story, View};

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
    /// What lies ahead of a world that was rewound.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    later: Vec<(u64, StoredChange)>,
}

/// What every version has, so that a newer one is refused by name whatever else it holds.
#[derive(Deserialize)]
#[serde(rename = "World")]
struct Versioned {
    version: u32,
}

pub fn has_mark(opening: &Opening) -> bool {
    ["(", "//", "World("]
        .into_iter()
        .any(|prefix| opening.starts_with(prefix))
        && opening.text.contains("version")
}

pub fn read(text: &str, options: &Options) -> Result<Story, FormatError> {
    let Versioned { version } = ron_text::parse(text, "saved world")?;
    FormatError::check_version("this saved world", version, SECOND_VERSION)?;
    let world: World = ron_text::parse(text, "saved world")?;
    if world
        .view
        .and_then(|view| view.pose)
        .is_some_and(|pose| !pose.is_valid())
    {
        return Err(FormatError::Whole("its camera is out of range".to_owned()));
    }
    let now = world.now.into_scene()?;
    let annotation = Annotation {
        author: world.author,
        comments: world.comments,
    };
    let story = if options.is_empty() {
        let origin = world.origin.into_scene()?;
        let record = restore_record(origin, world.changes, now.generation, world.later)?;
        Story {
            record,
            annotation,
            checkpoint: Some(now.clone()),
            ..Story::new(world.title, now)
        }
    } else {
        // Under other settings its past no longer leads here.
        Draft {
            title: world.title,
            annotation,
            ..now.into()
        }
        .complete(options)?
    };
    Ok(Story {
        view: world.view,
        opens_paused: true,
        ..story
    })
}

pub fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let universe = export.universe;
    let limits = universe.limits();
    let (changes, later) = export.record.changes_around(universe.generation());
    let origin = StoredScene::new(&export.record.scene, limits, export.max_listed_cells)?;
    let cells = listed_present(export);
    let now = match cells {
        Some(_) => StoredScene::without_runs(universe),
        None => StoredScene::new(&Scene::capture(universe)?, limits, 0)?,
    };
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
    writeln!(out, "// A Lifecube world.")?;
    match cells {
        Some(cells) => write_with_runs(&text, &cells, out)?,
        None => writeln!(out, "{text}")?,
    }
    Ok(Vec::new())
}

/// `None` if only a tree can hold them.
fn listed_present<'a>(export: &Export<'a>) -> Option<Cow<'a, BitPlanes>> {
    match export.universe.cells() {
        Cells::Planes(planes) => {
            let is_listable = planes.bounds().is_none_or(Bounds::is_within_reach);
            is_listable.then_some(Cow::Borrowed(planes))
        }
        Cells::Tree(tree, limits) => listed(tree, limits, export.max_listed_cells).map(Cow::Owned),
    }
}

/// The runs can be far larger than the world, so they go straight into the gap left for them.
fn write_with_runs(text: &str, cells: &BitPlanes, out: &mut dyn Write) -> Result<(), FormatError> {
    let (before, after) = text
        .rsplit_once("runs: \"\"")
        .ok_or_else(|| FormatError::Whole("its cells have no place in the text".to_owned()))?;
    write!(out, "{before}runs: \"")?;
    let corner = cells.bounds().map_or([0; 3], |bounds| bounds.min);
    let has_fading = cells.population().fading > 0;
    let states = if has_fading { cells.layout.states } else { 2 };
    runs::Writer::unbroken(out, corner, states).write_cells(cells)?;
    Ok(writeln!(out, "\"{after}")?)
}
