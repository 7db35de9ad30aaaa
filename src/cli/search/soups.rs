//! `lifecube search soups`: a census of the objects that random soups leave.

use analysis::census::counter::{Census, ObjectCount};

use super::arguments::SearchArguments;
use super::object_line::ObjectLine;
use super::run::Search;
use super::runner::Items;
use crate::cli::output;

pub fn search(arguments: &SearchArguments) -> anyhow::Result<()> {
    let options = arguments.world.options_without_walls()?;
    let rule = arguments.world.rule()?;
    let soup = options.apply_to_soup(Census::suitable_soup(rule));
    let census = Census::new(rule, soup)?;
    let settings = format!("{rule} ({}), soups of side {soup}", rule.dimensions());
    output::notices(&[format!("Searching {settings}.")]);

    let line = |(cells, sighting): (_, ObjectCount)| {
        let soup = census.soup_at(sighting.first_soup);
        ObjectLine::new(rule, cells, sighting, soup)
    };
    let worker = || {
        let mut counter = census.counter();
        move |items: Items| counter.count(items).into_iter().map(line).collect()
    };
    let run = arguments.run(Search::Soups, settings, soup.seed);
    arguments.sharing.search(run, "soups", 128, worker)
}
