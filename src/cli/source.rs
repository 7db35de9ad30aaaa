//! Opens what a word on the command line names: a file, standard input, a link or a code.

use std::path::Path;

use anyhow::{Context, bail};

use super::{output, progress};
use crate::analysis::CodeError;
use crate::editor::Timeline;
use crate::formats::{self, link};
use crate::life::{Limits, Rule, Universe};
use crate::scene::{Options, Preset, Story, TableDoubt};
use crate::storage::disk;

pub fn read(source: &Path, options: &Options) -> anyhow::Result<Story> {
    let is_word = |text: &&str| is_bare_word(text) && link::among_words(text).is_none();
    let mut story = if source == "-" {
        let name = "standard input";
        let bytes = disk::read_stream(std::io::stdin()).map_err(Into::into);
        let story = bytes.and_then(|bytes| formats::read(&bytes, name, options));
        story.with_context(|| format!("cannot read {name}"))?
    } else if let Some(word) = source.to_str().filter(is_word)
        && !source.exists()
    {
        let hint = match Preset::find(word) {
            Ok(_) => format!("for the preset, write --preset {word:?}"),
            Err(_) if word.starts_with(['x', 'y']) && word.contains(char::is_numeric) => {
                CodeError::NoPrefix.to_string()
            }
            Err(_) => "`lifecube --help` lists the commands".to_owned(),
        };
        bail!("there is no file or command named {word:?}: {hint}");
    } else {
        disk::read_source(source, options)?
    };
    if let Some(TableDoubt { text, other }) = story.doubt.take() {
        story.notices.insert(
            0,
            format!("{text} To read it as a {other}, add --table {other}."),
        );
    }
    Ok(story)
}

fn is_bare_word(text: &str) -> bool {
    let is_known = text == "-" || formats::is_code(text) || link::is_link(text);
    !is_known && !text.contains(['.', '/', '\\'])
}

/// The cells of a source or a preset in an infinite world, under `rule`, the options' rule or its own.
pub fn read_piece(source: &str, rule: Option<Rule>, world: &Options) -> anyhow::Result<Universe> {
    let options = Options {
        rule: rule.map(|rule| rule.to_string()).or(world.rule.clone()),
        dimensions: rule.map(|rule| rule.dimensions()).or(world.dimensions),
        shelves: world.shelves.clone(),
        avoids_walls: true,
        ..Options::default()
    };
    let path = Path::new(source);
    let story = match Preset::find(source) {
        Ok(preset) if !path.exists() => preset.draft().complete(&options)?,
        Err(error) if !path.exists() && is_bare_word(source) => {
            bail!("there is no file or code {source:?}, and {error}")
        }
        _ => read(path, &options)?,
    };
    let own = story.record.scene.rule.dimensions();
    if let Some(others) = options.dimensions.filter(|&others| others != own) {
        bail!("{source:?} is {own}, and the rest is {others}");
    }
    output::notices(&story.notices);
    universe_of(story)
}

pub fn universe_of(story: Story) -> anyhow::Result<Universe> {
    let mut timeline = Timeline::open(story, Limits::default(), 0)?;
    progress::catch_up(&mut timeline)?;
    Ok(timeline.into_universe())
}
