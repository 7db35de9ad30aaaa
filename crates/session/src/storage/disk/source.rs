//! Opens what a user names: a file, or else a link or an object's code.

use std::path::Path;

use anyhow::Context;
use formats::link;
use scene::{Mask, Options, Story};

use super::input::{name_of, read};
use super::rule_folders::with_rule_folders;

pub fn read_source(source: &Path, options: &Options) -> anyhow::Result<Story> {
    if let Some(text) = source.to_str().filter(|_| !source.exists()) {
        if formats::is_code(text) {
            let story = formats::read(text.as_bytes(), text, options);
            return story.with_context(|| format!("cannot read the code {text:?}"));
        }
        let whole = Some(text).filter(|text| link::is_link(text));
        if let Some(found) = whole.or(link::find_in_text(text)) {
            return Ok(link::read(found)?.with_options(options)?);
        }
    }
    let cannot_open = || format!("cannot open {source:?}");
    let bytes = read(source).with_context(cannot_open)?;
    formats::read(&bytes, &name_of(source), options).with_context(cannot_open)
}

/// Opens a source as the shape to confine a world to. `world` has that world's options.
pub fn read_mask(source: &Path, world: &Options) -> anyhow::Result<Mask> {
    let options = with_rule_folders(world.for_mask(), Some(source), world.search_path.clone());
    Ok(Mask::of(&read_source(source, &options)?)?)
}
