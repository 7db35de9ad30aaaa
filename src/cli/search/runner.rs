//! Runs any search: divides its items among shards and threads, and prints the result.

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::mpsc;
use std::time::Instant;

use clap::Args;

use super::checkpoint::{Batch, SearchProgress};
use super::lines::{self, EmptyShard, Line};
use super::run::{MAX_SHARDS, Run, Search};
use crate::cli::output::{self, UsageError};
use crate::cli::progress::Progress;
use crate::cli::signals;
use crate::cli::threads::ThreadArguments;

/// A batch of items, as their indices in the whole search.
pub type Items<'a> = &'a mut dyn Iterator<Item = u64>;

#[derive(Args)]
pub struct RunnerArguments {
    /// Do part I of N; count from 1 or from 0
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Keep the search's progress in this file, and go on from there if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    #[command(flatten)]
    threads: ThreadArguments,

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
    pub fn run(&self, search: Search, settings: String, seed: u64, count: u64) -> Run {
        let shard = self.shard.unwrap_or(Shard { part: 1, of: 1 });
        Run {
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

    /// Hands this shard's items in batches to a worker on each thread, and prints what they find.
    pub fn search<L: Line, W: FnMut(Items) -> anyhow::Result<Vec<L>>>(
        &self,
        run: Run,
        things: &str,
        batch_size: u64,
        new_worker: impl Fn() -> W + Sync,
    ) -> anyhow::Result<()> {
        let mut ledger = SearchProgress::open(&run, self.checkpoint.as_deref())?;
        let done_before = ledger.done();
        if done_before > 0 {
            output::notices(&[format!("Going on after {done_before} {things}.")]);
        }
        let pool = self.threads.pool()?;
        let progress = Progress::counting(run.items() - done_before, things);
        let began = Instant::now();
        signals::catch();
        let queue = Queue {
            run: &run,
            batch_size,
            next: AtomicU64::new(done_before),
        };
        let (sender, batches) = mpsc::sync_channel(256);
        let outcome = pool.in_place_scope(|scope| {
            let queue = &queue;
            let new_worker = &new_worker;
            scope.spawn_broadcast(move |_, _| {
                let mut worker = new_worker();
                while let Some(batch) = queue.work_on_next(&mut worker)
                    && sender.send(batch).is_ok()
                {}
            });
            batches.into_iter().try_for_each(|batch| {
                ledger.add(batch?);
                progress.set(ledger.done() - done_before);
                anyhow::Ok(())
            })
        });
        drop(progress);
        ledger.save_or_warn();
        outcome?;
        let stopped = ledger.done() < run.items();
        tell_rate(ledger.done() - done_before, things, began, stopped);
        let lines = ledger.into_lines();
        let run = Run { stopped, ..run };
        if lines.is_empty() && self.json && self.shard.is_some() {
            output::result(&serde_json::to_string(&EmptyShard { run: run.clone() })?)?;
        }
        lines::print(lines, &run, self.json)
    }
}

struct Queue<'a> {
    run: &'a Run,
    batch_size: u64,
    next: AtomicU64,
}

impl Queue<'_> {
    /// Runs the next batch, if there is one. A signal cuts the batch short.
    fn work_on_next<L>(
        &self,
        worker: &mut impl FnMut(Items) -> anyhow::Result<Vec<L>>,
    ) -> Option<anyhow::Result<Batch<L>>> {
        signals::check().ok()?;
        let first = self.next.fetch_add(self.batch_size, Ordering::Relaxed);
        let last = (first + self.batch_size).min(self.run.items());
        if first >= last {
            return None;
        }
        let mut end = first;
        let lines = worker(
            &mut (first..last)
                .take_while(|_| signals::check().is_ok())
                .inspect(|item| end = item + 1)
                .map(|item| self.run.index_of(item)),
        );
        let items = first..end;
        Some(lines.map(|lines| Batch { items, lines }))
    }
}

fn tell_rate(done: u64, things: &str, began: Instant, stopped: bool) {
    let seconds = began.elapsed().as_secs_f64();
    let rate = done as f64 / seconds;
    let things = things
        .strip_suffix('s')
        .filter(|_| done == 1)
        .unwrap_or(things);
    let ending = if stopped { ", and stopped early" } else { "" };
    output::notices(&[format!(
        "Tried {done} {things} in {seconds:.1} s, {rate:.0} a second{ending}."
    )]);
}
