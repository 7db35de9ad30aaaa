//! Runs any search: divides its items among shards and threads, and prints the result.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Instant;

use analysis::{BatchRunner, Items};
use clap::Args;

use super::checkpoint::{Batch, SearchProgress};
use super::lines;
use super::lines::{EmptyShard, Line};
use super::run::{MAX_SHARDS, RunInfo, SearchKind};
use crate::cli::output::UsageError;
use crate::cli::progress::Progress;
use crate::cli::threads::ThreadArguments;
use crate::cli::{output, signals};

#[derive(Args)]
pub struct RunnerArguments {
    /// Run only part I of a search that is split into N parts (count from 1 or from 0)
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Save the search's progress in this file, and resume from the file if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    #[command(flatten)]
    pub threads: ThreadArguments,

    /// Print JSON Lines
    #[arg(long)]
    json: bool,
}

/// A shard, which takes every `of`-th item of a search. Part 0 is another name for part `of`.
#[derive(Clone, Copy)]
struct Shard {
    part: u64,
    of: u64,
}

impl FromStr for Shard {
    type Err = UsageError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text
            .split_once('/')
            .map(|(part, of)| (part.parse(), of.parse()))
        {
            Some((Ok(part), Ok(of @ 1..=MAX_SHARDS))) if part <= of => Ok(Self {
                part: if part == 0 { of } else { part },
                of,
            }),
            _ => Err(UsageError::new(
                "a shard is I/N, as in 3/8, with I at most N, and N from 1 to 1000000",
            )),
        }
    }
}

impl RunnerArguments {
    pub fn run(&self, search: SearchKind, settings: String, seed: u64, count: u64) -> RunInfo {
        let shard = self.shard.unwrap_or(Shard { part: 1, of: 1 });
        RunInfo {
            search,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            settings,
            seed,
            count,
            top: None,
            shard: shard.part,
            shards: shard.of,
            lines: 0,
            stopped: false,
        }
    }

    /// Runs this shard's items on every thread, and prints what the workers find. A worker gets indices in the
    /// whole search. `unit` names the items in the plural, for messages.
    pub fn search<L: Line, W: FnMut(Items) -> anyhow::Result<Vec<L>>>(
        &self,
        run: RunInfo,
        unit: &str,
        max_batch_size: u64,
        new_worker: impl Fn() -> W + Sync,
    ) -> anyhow::Result<()> {
        let mut search_progress = SearchProgress::open(&run, self.checkpoint.as_deref())?;
        let done_before = search_progress.done();
        if done_before > 0 {
            output::notices(&[format!("Going on after {done_before} {unit}.")]);
        }
        let pool = self.threads.pool()?;
        let progress = Progress::counting(run.items() - done_before, unit);
        let began = Instant::now();
        signals::catch();
        let runner = BatchRunner {
            pool: &pool,
            items: done_before..run.items(),
            max_batch_size,
            is_stopped: &|| signals::check().is_err(),
        };
        let new_shard_worker = || {
            let mut worker = new_worker();
            let run = &run;
            move |items: Items| worker(&mut items.map(|item| run.index_of(item)))
        };
        let outcome = runner.run(new_shard_worker, |items, lines| {
            search_progress.add(Batch {
                items,
                lines: lines?,
            });
            progress.set(search_progress.done() - done_before);
            anyhow::Ok(())
        });
        drop(progress);
        search_progress.save_or_warn();
        outcome?;
        let stopped = search_progress.done() < run.items();
        report_rate(search_progress.done() - done_before, unit, began, stopped);
        let lines = search_progress.into_lines();
        let run = RunInfo { stopped, ..run };
        if lines.is_empty() && self.json && self.shard.is_some() {
            output::result(&serde_json::to_string(&EmptyShard { run: run.clone() })?)?;
        }
        lines::print(lines, &run, self.json)
    }
}

fn report_rate(done: u64, unit: &str, began: Instant, stopped: bool) {
    let seconds = began.elapsed().as_secs_f64();
    let rate = done as f64 / seconds;
    let unit = unit.strip_suffix('s').filter(|_| done == 1).unwrap_or(unit);
    let ending = if stopped { ", and stopped early" } else { "" };
    output::notices(&[format!(
        "Tried {done} {unit} in {seconds:.1} s, {rate:.0} a second{ending}."
    )]);
}
