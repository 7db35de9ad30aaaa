//! `lifecube search`.

mod lines;
mod merge;
mod rules;
mod soups;

use std::path::PathBuf;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use clap::{Args, Subcommand};
use rayon::prelude::*;

use super::output;
use super::progress::{self, Progress};
use super::threads::ThreadArguments;
use super::world::WorldArguments;
use lines::Run;

pub const EXAMPLES: &str = "\
Examples:
  lifecube search rules --count 5000 --top 5    lively new rules
  lifecube search rules --preset coral          relatives of a rule
  lifecube search soups --rule 5-7/6/2          what its soups leave behind";

#[derive(Subcommand)]
pub enum SearchCommand {
    /// Try random rules, or relatives of --rule or --preset, and rank the lively ones
    Rules {
        /// How many of the best to list
        #[arg(long, value_name = "N", default_value_t = 50)]
        top: usize,
        #[command(flatten)]
        search: SearchArguments,
    },
    /// Run soups in an infinite world until they settle, and count the objects that they leave
    Soups(SearchArguments),
    /// Join the JSON of every shard into what one run gives
    Merge {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// Print JSON Lines
        #[arg(long)]
        json: bool,
    },
}

#[derive(Args)]
pub struct SearchArguments {
    /// How many to try, over all shards
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..=1 << 50))]
    count: u64,

    /// Do part I of N; count from 1 or from 0
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,

    #[command(flatten)]
    threads: ThreadArguments,

    /// Print JSON Lines
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    world: WorldArguments,
}

/// Every `of`-th item. Part 0 is another name for part `of`.
#[derive(Clone, Copy)]
struct Shard {
    part: u64,
    of: u64,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(part, of)| (part.parse(), of.parse())) {
            Some((Ok(part), Ok(of @ 1..=1_000_000))) if part <= of => {
                Ok(Self { part: if part == 0 { of } else { part }, of })
            }
            _ => Err("a shard is I/N, as in 3/8, with I at most N, and N from 1 to 1000000"),
        }
    }
}

pub fn search(command: &SearchCommand) -> anyhow::Result<()> {
    match command {
        SearchCommand::Rules { top, search } => rules::search(search, *top),
        SearchCommand::Soups(search) => soups::search(search),
        SearchCommand::Merge { files, json } => merge::merge(files, *json),
    }
}

impl SearchArguments {
    fn run(&self, search: &str, settings: String, seed: u64) -> Run {
        let Shard { part, of } = self.shard;
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Run {
            search: search.to_owned(),
            version,
            settings,
            seed,
            count: self.count,
            top: None,
            shard: part,
            shards: of,
            lines: 0,
            stopped: false,
        }
    }

    /// Hands batches of this shard's items to every thread. Returns whether Ctrl+C cut it short.
    fn spread<T: Default + Send>(
        &self,
        things: &str,
        work: impl Fn(&mut dyn Iterator<Item = u64>) -> T + Sync,
        join: impl Fn(T, T) -> T + Sync,
    ) -> anyhow::Result<(T, bool)> {
        const BATCH: u64 = 64;
        let Shard { part, of } = self.shard;
        let (items, began, done) =
            ((self.count + of - part) / of, Instant::now(), AtomicU64::new(0));
        let pool = self.threads.pool()?;
        let progress = Progress::counting(items, things);
        progress::catch_interrupts();
        let batch = |batch: u64| {
            let mine = (batch * BATCH..items.min((batch + 1) * BATCH))
                .take_while(|_| !progress::is_interrupted());
            work(
                &mut mine
                    .map(|item| item * of + part - 1)
                    .inspect(|_| progress.set(done.fetch_add(1, Ordering::Relaxed))),
            )
        };
        let batches = (0..items.div_ceil(BATCH))
            .into_par_iter()
            .take_any_while(|_| !progress::is_interrupted());
        let result = pool.install(|| batches.map(batch).reduce(T::default, &join));
        drop(progress);
        let (done, seconds) = (done.into_inner(), began.elapsed().as_secs_f64());
        let ending = if done < items { ", and stopped early" } else { "" };
        output::notices(&[format!(
            "Tried {done} {things} in {seconds:.1} s, {:.0} a second{ending}.",
            done as f64 / seconds
        )]);
        Ok((result, done < items))
    }
}
