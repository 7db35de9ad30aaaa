//! Saved worlds (`.ron`): the cells now, how they came to be, and the view.

use std::io::Write;

use ron::extensions::Extensions;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::stored_scene::{StoredChange, StoredScene, restore_record, store_changes};
use super::{Export, FormatError};
use crate::scene::{Draft, Options, Scene, Story, View};

const VERSION: u32 = 1;
const MAX_NESTING: usize = 32;

#[derive(Serialize, Deserialize)]
struct World {
    version: u32,
    title: String,
    view: Option<View>,
    origin: StoredScene,
    changes: Vec<(u64, StoredChange)>,
    now: StoredScene,
}

/// What every version has, so that a newer one is refused by name whatever else it holds.
#[derive(Deserialize)]
#[serde(rename = "World")]
struct Versioned {
    version: u32,
}

fn ron_options() -> ron::Options {
    ron::Options::default()
        .with_default_extension(Extensions::UNWRAP_VARIANT_NEWTYPES)
        .with_recursion_limit(MAX_NESTING)
}

fn parse<T: DeserializeOwned>(text: &str) -> Result<T, FormatError> {
    ron_options().from_str(text.trim_start_matches('\u{feff}')).map_err(|error| {
        let problem = match error.code {
            ron::Error::ExceededRecursionLimit => {
                format!("it nests deeper than the limit of {MAX_NESTING} levels")
            }
            code => format!("this is not a whole saved world: {code}"),
        };
        FormatError::AtLine { line: error.span.start.line, problem }
    })
}

pub(super) fn read(text: &str, options: &Options) -> Result<Story, FormatError> {
    let Versioned { version } = parse(text)?;
    if version != VERSION {
        return Err(FormatError::Newer { what: "this saved world", version });
    }
    let world: World = parse(text)?;
    if world.view.is_some_and(|view| !view.pose.is_valid()) {
        return Err(FormatError::Whole("its camera is out of range".to_owned()));
    }
    let now = world.now.into_scene()?;
    let story = if options.is_empty() {
        let record = restore_record(world.origin.into_scene()?, world.changes, now.generation)?;
        Story { record, checkpoint: Some(now.clone()), ..Story::new("", now) }
    } else {
        // Under other settings its past no longer leads here.
        Draft::from(now).complete(options)?
    };
    Ok(Story { title: world.title, view: world.view, ..story })
}

pub(super) fn write(export: &Export, out: &mut dyn Write) -> Result<Vec<String>, FormatError> {
    let world = World {
        version: VERSION,
        title: export.title.to_owned(),
        view: export.view,
        origin: StoredScene::new(&export.record.scene)?,
        changes: store_changes(&export.record)?,
        now: StoredScene::new(&Scene::capture(export.universe)?)?,
    };
    let layout = ron::ser::PrettyConfig::new().new_line("\n").depth_limit(2);
    let text = ron_options()
        .to_string_pretty(&world, layout)
        .map_err(|error| FormatError::Whole(error.to_string()))?;
    writeln!(out, "// A Lifecube world.\n{text}")?;
    Ok(Vec::new())
}
