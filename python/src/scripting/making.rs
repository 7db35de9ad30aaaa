//! Where worlds come from.

use std::path::Path;

use anyhow::Context;
use life::{Cell, Pattern};
use scene::{Draft, Options, Placement, Preset, Story, TableAmbiguity};
use serde_json::json;
use session::storage::disk;

use super::world::sure_spelling;
use super::{Flags, Refusal, World};

impl World {
    /// With these cells, which may be none, where they are. A size that was not given grows to fit them.
    pub fn of_cells(flags: &Flags, cells: impl Iterator<Item = Cell>) -> Result<Self, Refusal> {
        let draft = Draft::of_pattern(Pattern::from_cells(cells)?, None, Placement::Fixed);
        Self::made(flags, None, |options| Ok(draft.complete(options)?))
    }

    /// By its name, as it may be typed.
    pub fn of_preset(flags: &Flags, name: &str) -> Result<Self, Refusal> {
        let draft = Preset::find(name)?.draft();
        Self::made(flags, None, |options| Ok(draft.complete(options)?))
    }

    /// From a file, a link or an object's code.
    pub fn open(flags: &Flags, source: &Path) -> Result<Self, Refusal> {
        Self::made(flags, Some(source), |options| {
            disk::read_source(source, options)
        })
    }

    /// From the contents of a file.
    pub fn decode(flags: &Flags, bytes: &[u8]) -> Result<Self, Refusal> {
        Self::made(flags, None, |options| {
            formats::read(bytes, "", options).context("cannot read the data")
        })
    }

    fn made(
        flags: &Flags,
        source: Option<&Path>,
        story_for: impl FnOnce(&Options) -> Result<Story, Refusal>,
    ) -> Result<Self, Refusal> {
        let limits = flags.limits()?;
        let mut story = story_for(&flags.options(source)?)?;
        if let Some(TableAmbiguity { text, other }) = story.ambiguity.take() {
            let notice = format!("{text} To read it as a {other}, pass table=\"{other}\".");
            story.notices.push(notice);
        }
        Self::of_story(story, limits)
    }
}

/// As a JSON array.
pub fn presets() -> String {
    let entry = |preset: &Preset| {
        json!({
            "name": preset.name,
            "rule": sure_spelling(&preset.scene.rule),
            "dimensions": preset.scene.rule.dimensions(),
            "description": preset.description,
            "credit": preset.credit,
        })
    };
    json!(Vec::from_iter(Preset::all().iter().map(entry))).to_string()
}
