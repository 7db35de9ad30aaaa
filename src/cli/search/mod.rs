//! `lifecube search` and its subcommands.

mod arguments;
mod catalysts;
mod checkpoint;
mod collisions;
mod lines;
mod merge;
mod outcome;
mod rules;
mod run;
mod runner;
mod ships;
mod soups;
mod way;

use std::path::PathBuf;

use arguments::SearchArguments;
use clap::Subcommand;
pub(super) use lines::json_error;

use super::signals;

pub const EXAMPLES: &str = "\
Examples:
  lifecube search rules --count 5000 --top 5    lively new rules
  lifecube search rules --preset coral          relatives of a rule
  lifecube search soups --rule 5-7/6/2          what its soups leave behind
  lifecube search ships --count 500             rules with spaceships
  lifecube search collisions xq4_153 xq4_153    what two gliders can make
  lifecube search catalysts xq4_153             what can eat, turn or copy a glider";

#[derive(Subcommand)]
pub enum SearchCommand {
    /// Try random rules, or relatives of --rule or --preset, and rank the lively ones
    Rules {
        /// How many of the best rules to list
        #[arg(long, value_name = "N", default_value_t = 50)]
        top: usize,
        #[command(flatten)]
        search: SearchArguments,
    },
    /// Run soups in an infinite world until they settle, and count the objects that they leave
    Soups(SearchArguments),
    /// Look for spaceships under random rules, or relatives of --rule or --preset
    Ships(ships::ShipsArguments),
    /// Try every way in which two objects or guns can meet, and say what becomes of each
    Collisions(collisions::CollisionsArguments),
    /// Try a ship against the objects of a census, for those that eat, turn or copy it and recover
    Catalysts(catalysts::CatalystsArguments),
    /// Join the JSON of a search's shards into the result of the whole search
    Merge {
        #[arg(value_name = "FILE", required = true)]
        files: Vec<PathBuf>,
        /// Print JSON Lines
        #[arg(long)]
        json: bool,
    },
}

pub fn search(command: &SearchCommand) -> anyhow::Result<()> {
    match command {
        SearchCommand::Rules { top, search } => rules::search(search, *top)?,
        SearchCommand::Soups(search) => soups::search(search)?,
        SearchCommand::Ships(search) => ships::search(search)?,
        SearchCommand::Collisions(search) => collisions::search(search)?,
        SearchCommand::Catalysts(search) => catalysts::search(search)?,
        SearchCommand::Merge { files, json } => merge::merge(files, *json)?,
    }
    Ok(signals::check()?)
}
