//! `lifecube catalogue`: lists the built-in objects, or rebuilds their table from the results of a search.

use std::path::{Path, PathBuf};

use analysis::catalogue::Entry;
use analysis::{Kind, Speed, catalogue};
use anyhow::Context;
use clap::Args;
use life::{Dimensions, Position, Rule};
use scene::parse_rule;
use serde::{Deserialize, Serialize};
use session::storage::disk;
use session::storage::disk::AtomicFile;

use super::output;
use super::search::json_error;

pub const EXAMPLES: &str = "\
Examples:
  lifecube catalogue --rule 4-5/5/2    what works under Life 4555
  lifecube xq4_66-996                  open one by its code";

#[derive(Args)]
pub struct CatalogueArguments {
    /// List only the objects that work under this rule
    #[arg(long)]
    rule: Option<String>,

    /// Print JSON Lines
    #[arg(long)]
    json: bool,

    /// Choose a new catalogue.tsv from the JSON of `search ships`
    #[arg(long, value_name = "FILE", num_args = 1.., hide = true, requires = "output")]
    choose: Vec<PathBuf>,

    /// The file that --choose writes
    #[arg(short, long, value_name = "FILE", hide = true, requires = "choose")]
    output: Option<PathBuf>,
}

#[derive(Serialize)]
struct Line {
    rule: String,
    least_rule: String,
    most_rule: String,
    kind: Kind,
    period: Option<u64>,
    shift: Option<Position>,
    cells: usize,
    code: &'static str,
    pattern: String,
    credit: Option<&'static str>,
}

pub fn list(arguments: &CatalogueArguments) -> anyhow::Result<()> {
    if let Some(table) = &arguments.output {
        return choose(&arguments.choose, table);
    }
    let asked = arguments.rule.as_deref().map(rule_of).transpose()?;
    let works = |entry: &&Entry| asked.is_none_or(|rule| entry.range.contains(&rule));
    let entries: Vec<_> = catalogue::entries().iter().filter(works).collect();
    if let Some(rule) = asked.filter(|_| entries.is_empty()) {
        output::notices(&[format!(
            "The catalogue lists only 3D objects, and has none under {rule}. `lifecube search soups` looks for some."
        )]);
    }
    for entry in entries {
        let rule = asked.unwrap_or(entry.rule);
        output::result(&match arguments.json {
            true => json_of(entry, rule)?,
            false => text_of(entry, rule),
        })?;
    }
    Ok(())
}

fn rule_of(text: &str) -> anyhow::Result<Rule> {
    Ok(parse_rule(text, None)?.0)
}

fn json_of(entry: &Entry, rule: Rule) -> anyhow::Result<String> {
    Ok(serde_json::to_string(&Line {
        rule: rule.to_string(),
        least_rule: entry.range.least().to_string(),
        most_rule: entry.range.most().to_string(),
        kind: entry.identity.kind,
        period: entry.identity.period,
        shift: entry.identity.shift,
        cells: entry.cells,
        code: entry.code,
        pattern: formats::pattern_text(&entry.pattern(), rule)?,
        credit: entry.credit,
    })?)
}

fn text_of(entry: &Entry, rule: Rule) -> String {
    let Entry { cells, code, .. } = entry;
    let period = entry.identity.period.unwrap_or_default();
    let what = match entry.identity.kind {
        Kind::Spaceship => Speed::of(period, entry.identity.shift.unwrap_or_default()).to_string(),
        _ => "oscillator".to_owned(),
    };
    let credit = entry.credit.map(|who| format!("  ({who})"));
    let rule = rule.to_string();
    format!(
        "{what:<18} period {period:<3} {cells:>4} cells  {rule:<26} {code}{}",
        credit.unwrap_or_default()
    )
}

fn choose(paths: &[PathBuf], table: &Path) -> anyhow::Result<()> {
    #[derive(Deserialize)]
    struct Found {
        rule: String,
        code: Option<String>,
    }
    let mut finds = Vec::new();
    for path in paths {
        let bytes = disk::read(path).with_context(|| format!("cannot open {path:?}"))?;
        let cannot_read = || format!("{path:?} is not the JSON of `lifecube search ships`");
        for found in serde_json::Deserializer::from_slice(&bytes).into_iter() {
            let line: serde_json::Value = found.map_err(json_error).with_context(cannot_read)?;
            // A shard that found nothing prints one line to say so.
            if line["run"]["lines"] == 0 {
                continue;
            }
            let Found { rule, code } = serde_json::from_value(line)
                .map_err(json_error)
                .with_context(cannot_read)?;
            let rule = Rule::parse(&rule, Dimensions::Three)?;
            finds.extend(code.map(|code| (rule, code)));
        }
    }
    let text = catalogue::choose(finds);
    AtomicFile::save(table, text.as_bytes()).with_context(|| output::cannot_write(table))
}
