//! `lifecube search merge`.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;

use anyhow::{Context, ensure};
use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::collisions::CollisionLine;
use super::lines::{self, Line};
use super::object_line::ObjectLine;
use super::rule_line::RuleLine;
use super::run::{Run, Search};
use super::ships::ShipLine;
use crate::cli::output;
use crate::formats;
use crate::storage::disk;

#[derive(Deserialize)]
struct AnyLine {
    run: Run,
}

/// A line of a file, and where it is.
struct Found {
    place: String,
    text: String,
}

impl Found {
    fn parse<T: DeserializeOwned>(
        &self,
        check: impl Fn(T) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let line = serde_json::from_str(&self.text).map_err(Into::into);
        line.and_then(check)
            .with_context(|| format!("{} is not a line of `lifecube search --json`", self.place))
    }

    fn run(&self) -> anyhow::Result<Run> {
        let line = self.parse(|line: AnyLine| line.run.check().map(|()| line))?;
        Ok(line.run)
    }
}

pub fn merge(paths: &[PathBuf], json: bool) -> anyhow::Result<()> {
    let mut found = Vec::new();
    let mut empty_files = BTreeSet::new();
    for path in paths {
        let bytes = disk::read(path).with_context(|| format!("cannot open {path:?}"))?;
        let text = formats::decode_text(&bytes).with_context(|| format!("cannot open {path:?}"))?;
        if text.trim().is_empty() {
            empty_files.insert(path);
        }
        let lines = (1..)
            .zip(text.trim_start_matches('\u{feff}').lines())
            .filter(|(_, line)| !line.trim().is_empty());
        found.extend(lines.map(|(number, line)| Found {
            place: format!("line {number} of {path:?}"),
            text: line.to_owned(),
        }));
    }
    let Some(first) = found.first() else {
        let notice = "Every file is empty, so there is nothing to merge. Either no shard found anything, or they all failed.";
        output::notices(&[notice.to_owned()]);
        return Ok(());
    };
    let search_of = |run: &Run| Run {
        shard: 1,
        lines: 0,
        ..run.clone()
    };
    let search = search_of(&first.run()?);

    // For each shard, the lines that it printed and those that are here.
    let mut shards = BTreeMap::<u64, (usize, Vec<&str>)>::new();
    for line in &found {
        let run = line.run()?;
        ensure!(
            !run.stopped,
            "{} is from a search that was stopped early: run that shard again",
            line.place
        );
        ensure!(
            search_of(&run) == search,
            "{} and {} are from different searches, or different splits of one",
            first.place,
            line.place
        );
        shards
            .entry(run.shard)
            .or_insert((run.lines, Vec::new()))
            .1
            .push(&line.text);
    }
    for (shard, (printed, here)) in &mut shards {
        here.sort_unstable();
        let is_repeated = here.len() > *printed || here.windows(2).any(|pair| pair[0] == pair[1]);
        ensure!(
            !is_repeated,
            "shard {shard}/{} is given more than once",
            search.shards
        );
        ensure!(
            here.len() == *printed,
            "shard {shard}/{} is cut off: it has {} of its {printed} lines",
            search.shards,
            here.len()
        );
    }
    check_none_missing(&shards, empty_files.len() as u64, search.shards)?;
    let whole = Run {
        shards: 1,
        ..search
    };
    match whole.search {
        Search::Rules => print::<RuleLine>(&found, &whole, json),
        Search::Soups => print::<ObjectLine>(&found, &whole, json),
        Search::Ships => print::<ShipLine>(&found, &whole, json),
        Search::Collisions => print::<CollisionLine>(&found, &whole, json),
    }
}

fn print<L: Line>(found: &[Found], run: &Run, json: bool) -> anyhow::Result<()> {
    let lines = found.iter().map(|line| line.parse(L::checked));
    lines::print(lines.collect::<Result<_, _>>()?, run, json)
}

/// A shard that found nothing leaves an empty file, and so does one that failed.
fn check_none_missing(
    shards: &BTreeMap<u64, (usize, Vec<&str>)>,
    empty_files: u64,
    all: u64,
) -> anyhow::Result<()> {
    /// Where every other shard has this many lines, an empty one is no matter of chance.
    const MANY_LINES: usize = 6;
    let unseen: Vec<_> = (1..=all)
        .filter(|shard| !shards.contains_key(shard))
        .collect();
    let names: Vec<_> = unseen
        .iter()
        .take(8)
        .map(|shard| format!("{shard}/{all}"))
        .collect();
    let names = names.join(" or ")
        + if unseen.len() > names.len() {
            " or another"
        } else {
            ""
        };
    ensure!(
        empty_files >= unseen.len() as u64,
        "shard {names} is missing"
    );
    ensure!(
        empty_files == unseen.len() as u64,
        "there are more files than the search has shards"
    );
    if empty_files > 0 {
        let is_chance = shards.values().any(|&(lines, _)| lines < MANY_LINES);
        ensure!(
            is_chance,
            "shard {names} is empty while the others found plenty, so it must have failed: run it again"
        );
        output::notices(&[format!(
            "An empty file is taken for a shard that found nothing. Check that {names} did not fail."
        )]);
    }
    Ok(())
}
