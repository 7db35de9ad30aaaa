//! The arguments that the searches for rules, soups and ships share.

use clap::Args;
use life::{Dimensions, Rule};
use scene::Options;

use super::run::{RunInfo, SearchKind};
use super::runner::RunnerArguments;
use crate::cli::world::WorldArguments;

#[derive(Args)]
pub struct SearchArguments {
    /// How many rules or soups to try, over all shards
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = clap::value_parser!(u64).range(1..=1 << 50))]
    count: u64,

    #[command(flatten)]
    pub runner: RunnerArguments,

    #[command(flatten)]
    pub world: WorldArguments,
}

impl SearchArguments {
    /// The rule whose relatives are searched, if one was named, and the dimensions of the rules to try.
    pub fn parent_and_dimensions(
        &self,
        options: &Options,
    ) -> anyhow::Result<(Option<Rule>, Dimensions)> {
        let world = &self.world;
        let parent = (!world.names_nothing()).then(|| world.rule()).transpose()?;
        let dimensions = parent
            .map(|rule| rule.dimensions())
            .or(options.asked_dimensions())
            .unwrap_or(Dimensions::Three);
        Ok((parent, dimensions))
    }

    pub fn run(&self, search: SearchKind, settings: String, seed: u64) -> RunInfo {
        self.runner.run(search, settings, seed, self.count)
    }
}
