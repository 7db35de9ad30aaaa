//! `lifecube search soups`.

use super::arguments::SearchArguments;
use super::lines::{ObjectLine, Run, Search, SoupField, print_objects};
use crate::analysis::census::{Census, Tally, add_to};
use crate::cli::output::{self, UsageError};
use crate::formats;
use crate::life::{Edges, Pattern};

pub fn search(arguments: &SearchArguments) -> anyhow::Result<()> {
    let options = arguments.world.options();
    if options.size.is_some() || options.edges.is_some_and(|edges| edges != Edges::Infinite) {
        return Err(
            UsageError::new("soups run in an infinite world, which has no size or edges").into(),
        );
    }
    let rule = arguments.world.rule()?;
    let soup = options.adjust(Census::suitable_soup(rule));
    let census = Census::new(rule, soup)?;
    let settings = format!("{rule} ({}), soups of side {soup}", rule.dimensions());
    output::notices(&[format!("Searching {settings}.")]);

    let join = |mut tally: Tally, more: Tally| {
        for (cells, sighting) in more {
            add_to(&mut tally, cells, sighting);
        }
        tally
    };
    let (tally, stopped) = arguments.spread("soups", |items| census.count(items), join)?;
    let run = Run {
        stopped,
        ..arguments.run(Search::Soups, settings, soup.seed)
    };
    let mut lines = Vec::new();
    for (cells, sighting) in tally {
        let is_object = !cells.is_empty();
        lines.push(ObjectLine {
            kind: sighting.identity.kind,
            period: sighting.identity.period,
            shift: sighting.identity.shift,
            cells: is_object.then_some(cells.len()),
            count: sighting.count,
            pattern: is_object
                .then(|| formats::pattern_text(&Pattern::from_cells(cells)?, rule))
                .transpose()?,
            soup: SoupField(soup.extent),
            density: soup.density,
            symmetry: soup.symmetry,
            seed: census.soup_at(sighting.first_soup).seed,
            index: sighting.first_soup,
            run: run.clone(),
        });
    }
    print_objects(lines, &run, arguments.json)
}
