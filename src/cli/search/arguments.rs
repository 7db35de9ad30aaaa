//! The arguments that the searches for rules, soups and ships share.

use clap::Args;

use super::run::{Run, Search};
use super::runner::RunnerArguments;
use crate::cli::world::WorldArguments;

#[derive(Args)]
pub struct SearchArguments {
    /// How many to try, over all shards
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..=1 << 50))]
    count: u64,

    #[command(flatten)]
    pub runner: RunnerArguments,

    #[command(flatten)]
    pub world: WorldArguments,
}

impl SearchArguments {
    pub fn run(&self, search: Search, settings: String, seed: u64) -> Run {
        self.runner.run(search, settings, seed, self.count)
    }
}
