//! `lifecube presets`: lists the built-in rules and patterns.

use std::fmt::Write;

use clap::Args;
use life::Dimensions;
use scene::{Class, Preset};
use serde::Serialize;

use super::output;

#[derive(Args)]
pub struct PresetsArguments {
    /// Print a JSON array
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Entry {
    name: &'static str,
    rule: String,
    dimensions: Dimensions,
    description: &'static str,
    credit: &'static str,
    class: Class,
}

pub fn list(arguments: &PresetsArguments) -> anyhow::Result<()> {
    if arguments.json {
        let entry = |Preset {
                         name,
                         description,
                         credit,
                         class,
                         scene,
                         ..
                     }: &'static Preset| Entry {
            name,
            rule: scene.rule.to_string(),
            dimensions: scene.rule.dimensions(),
            description,
            credit,
            class: *class,
        };
        return output::result(&serde_json::to_string_pretty(
            &Preset::all().iter().map(entry).collect::<Vec<_>>(),
        )?);
    }
    let mut text = String::new();
    let mut presets: Vec<_> = Preset::all().iter().collect();
    presets.sort_by_cached_key(|preset| (preset.class, preset.name.to_lowercase()));
    for group in presets.chunk_by(|a, b| a.class == b.class) {
        writeln!(text, "\n{}", group[0].class.heading())?;
        for Preset {
            name,
            description,
            scene,
            ..
        } in group
        {
            writeln!(text, "  {name}  ({})\n      {description}", scene.rule)?;
        }
    }
    output::result(text.trim())
}
