//! The `--threads` flag, and the thread pool that it sizes.

use anyhow::Context;
use clap::Args;
use rayon::{ThreadPool, ThreadPoolBuilder};

#[derive(Args)]
pub struct ThreadArguments {
    /// The most threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl ThreadArguments {
    pub fn pool(&self) -> anyhow::Result<ThreadPool> {
        let builder = ThreadPoolBuilder::new().num_threads(self.threads.map_or(0, usize::from));
        builder.build().context("cannot start threads")
    }
}
