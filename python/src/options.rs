//! The options that Python passes as pairs of a name and its text.

use std::path::Path;

use anyhow::bail;
use life::Limits;
use pyo3::FromPyObject;
use scene::{Mask, Options, WorldOption};
use session::storage::disk;

// The options that are no [`WorldOption`]: the world's [`Limits`], and the shape that it is confined to, as a source or
// as the text of a saved world.
const MAX_MEMORY: &str = "max_memory";
const INSIDE_SOURCE: &str = "inside";
const INSIDE_WORLD: &str = "inside_world";

/// Names and values, such as `size` and `60x60x60`.
#[derive(FromPyObject)]
pub struct OptionTexts(Vec<(String, String)>);

impl OptionTexts {
    /// Parses and checks the world's options. Rule tables are looked for beside `source`.
    pub fn parse(&self, source: Option<&Path>) -> anyhow::Result<Options> {
        let texts = self.0.iter().filter(|(name, _)| {
            ![MAX_MEMORY, INSIDE_SOURCE, INSIDE_WORLD].contains(&name.as_str())
        });
        let options: Options = texts
            .map(|(name, text)| WorldOption::parse(name, text))
            .collect::<Result<_, _>>()?;
        options.check()?;
        let mut options = disk::with_rule_folders(options, source, disk::search_path(&[]));
        if let Some(shape) = self.get(INSIDE_SOURCE) {
            options.inside = Some(disk::read_mask(Path::new(shape), &options)?);
        } else if let Some(world) = self.get(INSIDE_WORLD) {
            let story = formats::read(world.as_bytes(), "", &Options::default())?;
            options.inside = Some(Mask::of(&story)?);
        }
        Ok(options)
    }

    fn get(&self, name: &str) -> Option<&str> {
        let (_, text) = self.0.iter().find(|(given, _)| given == name)?;
        Some(text)
    }

    pub fn limits(&self) -> anyhow::Result<Limits> {
        let Some(text) = self.get(MAX_MEMORY) else {
            return Ok(Limits::default());
        };
        match text.parse() {
            Ok(megabytes @ 1..) => Ok(Limits::megabytes(megabytes)),
            _ => bail!(
                "{MAX_MEMORY} is a whole number of megabytes from 1 to {}, not {text:?}",
                u32::MAX
            ),
        }
    }
}
