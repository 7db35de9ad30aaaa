//! What both searches take, and how their items are shared among shards and threads.

use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Instant;

use clap::Args;
use rayon::prelude::*;

use super::lines::{MAX_SHARDS, Run, Search};
use crate::cli::output::{self, UsageError};
use crate::cli::progress::Progress;
use crate::cli::signals;
use crate::cli::threads::ThreadArguments;
use crate::cli::world::WorldArguments;

#[derive(Args)]
pub struct SearchArguments {
    /// How many to try, over all shards
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..=1 << 50))]
    pub count: u64,

    /// Do part I of N; count from 1 or from 0
    #[arg(long, value_name = "I/N", default_value = "1/1")]
    shard: Shard,

    #[command(flatten)]
    threads: ThreadArguments,

    /// Print JSON Lines
    #[arg(long)]
    pub json: bool,

    #[command(flatten)]
    pub world: WorldArguments,
}

/// Every `of`-th item. Part 0 is another name for part `of`.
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

impl SearchArguments {
    pub fn run(&self, search: Search, settings: String, seed: u64) -> Run {
        let Shard { part, of } = self.shard;
        let version = env!("CARGO_PKG_VERSION").to_owned();
        Run {
            search,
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

    /// Hands batches of this shard's items to every thread. Returns whether a signal cut it short.
    pub fn spread<T: Default + Send>(
        &self,
        things: &str,
        work: impl Fn(&mut dyn Iterator<Item = u64>) -> T + Sync,
        join: impl Fn(T, T) -> T + Sync,
    ) -> anyhow::Result<(T, bool)> {
        const BATCH: u64 = 64;
        let Shard { part, of } = self.shard;
        let items = (self.count + of - part) / of;
        let began = Instant::now();
        let done = AtomicU64::new(0);
        let pool = self.threads.pool()?;
        let progress = Progress::counting(items, things);
        signals::catch();
        let batch = |batch: u64| {
            let mine = (batch * BATCH..items.min((batch + 1) * BATCH))
                .take_while(|_| signals::check().is_ok());
            work(
                &mut mine
                    .map(|item| item * of + part - 1)
                    .inspect(|_| progress.set(done.fetch_add(1, Ordering::Relaxed))),
            )
        };
        let batches = (0..items.div_ceil(BATCH))
            .into_par_iter()
            .take_any_while(|_| signals::check().is_ok());
        let result = pool.install(|| batches.map(batch).reduce(T::default, &join));
        drop(progress);
        let done = done.into_inner();
        let seconds = began.elapsed().as_secs_f64();
        let ending = if done < items {
            ", and stopped early"
        } else {
            ""
        };
        output::notices(&[format!(
            "Tried {done} {things} in {seconds:.1} s, {:.0} a second{ending}.",
            done as f64 / seconds
        )]);
        Ok((result, done < items))
    }
}
