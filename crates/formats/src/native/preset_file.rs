//! Reads a preset from a file, so that a preset can be tried and shared without being compiled in.

use life::Rule;
use scene::{Annotation, Draft, Options, Preset, PresetFile};
use serde::Deserialize;

use super::ron_text;
use super::version::{VERSION_1, check_version};
use crate::text::quoted;
use crate::text_head::TextHead;
use crate::{FormatError, too_large};

/// The largest preset file. The limit is low because all of a preset's cells are held as a list before they are
/// checked.
const MAX_BYTES: u64 = 10_000_000;

#[derive(Deserialize)]
#[serde(rename = "Preset")]
struct VersionOnly {
    version: u32,
}

pub fn has_signature(head: &TextHead) -> bool {
    let first = head.body.iter().find(|line| !line.text.starts_with("//"));
    first
        .and_then(|line| line.after("Preset"))
        .is_some_and(|rest| rest.starts_with('('))
}

pub fn read(text: &str, _: &Options) -> Result<Draft, FormatError> {
    if text.len() as u64 > MAX_BYTES {
        return Err(too_large(MAX_BYTES));
    }
    let VersionOnly { version } = ron_text::parse(text, "preset")?;
    check_version("this preset", version, VERSION_1)?;
    let file = ron_text::parse::<PresetFile>(text, "preset")?;
    let written = file.rule.clone();
    let preset = Preset::try_from(file)?;
    let rule = preset.scene.rule;
    let is_unusual = Rule::parse(&written, rule.dimensions()) != Ok(rule);
    let notice = format!(
        "In a preset, the rule {} means {rule}. To be sure of a 3D rule, write it as survive/birth/states with commas.",
        quoted(&written)
    );
    let annotation = Annotation {
        author: preset.credit.clone(),
        comments: (preset.description.lines().map(str::to_owned))
            .chain(preset.comments.clone())
            .collect(),
    };
    Ok(Draft {
        annotation,
        notices: Vec::from_iter(is_unusual.then_some(notice)),
        ..preset.draft()
    })
}
