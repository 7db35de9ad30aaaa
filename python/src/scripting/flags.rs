//! A script's options, in the command line's spellings.

use std::path::Path;

use anyhow::{anyhow, bail};
use life::{Limits, parse_density};
use scene::Options;
use session::storage::disk;

use super::Refusal;

/// Names and values, such as `size` and `60x60x60`.
pub struct Flags(pub Vec<(String, String)>);

impl Flags {
    fn value(&self, name: &str) -> Option<&str> {
        let found = self.0.iter().find(|(known, _)| known == name);
        found.map(|(_, value)| value.as_str())
    }

    /// Tables are looked for beside `source`.
    pub(super) fn options(&self, source: Option<&Path>) -> Result<Options, Refusal> {
        let mut options = disk::rule_options(self.value("rule"), source, disk::search_path(&[]));
        for (name, text) in &self.0 {
            let not = |expected: &str| anyhow!("{expected}, not {text:?}");
            match name.as_str() {
                "rule" | "max_memory" => {}
                "dimensions" => options.dimensions = Some(text.parse().map_err(Refusal::msg)?),
                "edges" => options.edges = Some(text.parse().map_err(Refusal::msg)?),
                "side" => options.soup = Some(text.parse().map_err(Refusal::msg)?),
                "entry" => options.entry = Some(text.clone()),
                "size" => {
                    let size = text.parse().map_err(|error| not(&format!("{error}")))?;
                    options.size = Some(size);
                }
                "density" => options.density = Some(parse_density(text)?),
                "seed" => {
                    let expected = "a seed is a whole number from 0 to 2^64 - 1";
                    options.seed = Some(text.parse().map_err(|_| not(expected))?);
                }
                "symmetry" => {
                    let expected = "a symmetry is none, mirror, rotate or full";
                    options.symmetry = Some(text.parse().map_err(|_| not(expected))?);
                }
                "table" => {
                    let expected = "a table is a list or a matrix";
                    options.table = Some(text.parse().map_err(|_| not(expected))?);
                }
                _ => bail!("there is no option {name:?}"),
            }
        }
        options.check()?;
        Ok(options)
    }

    pub(super) fn limits(&self) -> Result<Limits, Refusal> {
        let Some(text) = self.value("max_memory") else {
            return Ok(Limits::default());
        };
        match text.parse() {
            Ok(megabytes @ 1..) => Ok(Limits::megabytes(megabytes)),
            _ => bail!(
                "max_memory is a whole number of megabytes from 1 to {}, not {text:?}",
                u32::MAX
            ),
        }
    }
}
