//! `lifecube search merge`: joins the output of a search's shards.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use formats::ObjectLine;
use serde::Deserialize;
use serde::de::DeserializeOwned;
use session::storage::disk;

use super::catalysts::CatalystLine;
use super::collisions::CollisionLine;
use super::lines;
use super::lines::{EmptyShard, Line, json_error};
use super::rules::RuleLine;
use super::run::{RunInfo, SearchKind};
use super::ships::ShipLine;

#[derive(Deserialize)]
struct RunField {
    run: RunInfo,
}

/// A line of a shard's file, and its location for error messages.
struct ShardLine {
    place: String,
    text: String,
}

impl ShardLine {
    fn parse<T: DeserializeOwned>(
        &self,
        check: impl Fn(T) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let line = serde_json::from_str(&self.text).map_err(json_error);
        line.and_then(check)
            .with_context(|| format!("{} is not a line of `lifecube search --json`", self.place))
    }

    fn run(&self) -> anyhow::Result<RunInfo> {
        let line = self.parse(|line: RunField| line.run.check().map(|()| line))?;
        Ok(line.run)
    }
}

/// Reads the lines of a shard's file. Every shard that finishes prints at least one.
fn read(path: &Path) -> anyhow::Result<Vec<ShardLine>> {
    let bytes = disk::read(path).with_context(|| format!("cannot open {path:?}"))?;
    let text = formats::decode_text(&bytes).with_context(|| format!("cannot open {path:?}"))?;
    let lines = (1..)
        .zip(text.trim_start_matches('\u{feff}').lines())
        .filter(|(_, line)| !line.trim().is_empty());
    let found = Vec::from_iter(lines.map(|(number, line)| ShardLine {
        place: format!("line {number} of {path:?}"),
        text: line.to_owned(),
    }));
    ensure!(
        !found.is_empty(),
        "{path:?} is empty, so its shard has failed or is still running: run it again, with --shard and --json"
    );
    Ok(found)
}

pub fn merge(paths: &[PathBuf], json: bool) -> anyhow::Result<()> {
    let mut found = Vec::new();
    for path in paths {
        found.extend(read(path)?);
    }
    let first = found.first().context("there is no file to merge")?;
    let search_of = |run: &RunInfo| RunInfo {
        shard: 1,
        lines: 0,
        ..run.clone()
    };
    let search = search_of(&first.run()?);

    // Each shard has the number of lines that it printed, and the lines that were read.
    let mut shards = BTreeMap::<u64, (usize, Vec<&str>)>::new();
    let mut finds = Vec::new();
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
        if run.lines == 0 {
            line.parse(anyhow::Ok::<EmptyShard>)?;
        } else {
            finds.push(line);
        }
        shards
            .entry(run.shard)
            .or_insert((run.lines.max(1), Vec::new()))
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
    check_none_missing(&shards, search.shards)?;
    let whole = RunInfo {
        shards: 1,
        ..search
    };
    match whole.search {
        SearchKind::Rules => print::<RuleLine>(&finds, &whole, json),
        SearchKind::Soups => print::<ObjectLine>(&finds, &whole, json),
        SearchKind::Ships => print::<ShipLine>(&finds, &whole, json),
        SearchKind::Collisions => print::<CollisionLine>(&finds, &whole, json),
        SearchKind::Catalysts => print::<CatalystLine>(&finds, &whole, json),
    }
}

fn print<L: Line>(finds: &[&ShardLine], run: &RunInfo, json: bool) -> anyhow::Result<()> {
    let lines = finds.iter().map(|line| line.parse(L::validated));
    let mut lines: Vec<L> = lines.collect::<Result<_, _>>()?;
    L::consolidate(&mut lines, run);
    L::make_canonical(&mut lines)?;
    lines::print(lines, run, json)
}

fn check_none_missing<T>(shards: &BTreeMap<u64, T>, all: u64) -> anyhow::Result<()> {
    const MAX_NAMED: usize = 8;
    let mut missing = (1..=all).filter(|shard| !shards.contains_key(shard));
    let named = missing.by_ref().take(MAX_NAMED);
    let mut names = Vec::from_iter(named.map(|shard| format!("{shard}/{all}")));
    names.extend(missing.next().map(|_| "more".to_owned()));
    match &names[..] {
        [] => Ok(()),
        [only] => bail!("shard {only} is missing"),
        [most @ .., last] => bail!("shards {} and {last} are missing", most.join(", ")),
    }
}
