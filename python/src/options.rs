//! The options that Python passes as pairs of a name and its text.

use std::path::Path;

use anyhow::bail;
use life::Limits;
use pyo3::FromPyObject;
use scene::{Options, WorldOption};
use session::storage::disk;

/// The one option that sets the world's [`Limits`]. Every other is a [`WorldOption`].
const MAX_MEMORY: &str = "max_memory";

/// Names and values, such as `size` and `60x60x60`.
#[derive(FromPyObject)]
pub struct OptionTexts(Vec<(String, String)>);

impl OptionTexts {
    /// Parses and checks the world's options. Rule tables are looked for beside `source`.
    pub fn parse(&self, source: Option<&Path>) -> anyhow::Result<Options> {
        let texts = self.0.iter().filter(|(name, _)| name != MAX_MEMORY);
        let options: Options = texts
            .map(|(name, text)| WorldOption::parse(name, text))
            .collect::<Result<_, _>>()?;
        options.check()?;
        Ok(disk::with_rule_folders(
            options,
            source,
            disk::search_path(&[]),
        ))
    }

    pub fn limits(&self) -> anyhow::Result<Limits> {
        let Some((_, text)) = self.0.iter().find(|(name, _)| name == MAX_MEMORY) else {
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
