//! `lifecube search rules`: ranks random rules by how lively they are.

use analysis::search::rules::{Find, RuleSearch};
use life::{Dimensions, Edges, Limits, Topology, Totalistic, Universe};
use scene::format_rule;

use super::arguments::SearchArguments;
use super::lines::SoupField;
use super::rule_line::RuleLine;
use super::run::{Run, Search};
use super::runner::Items;
use crate::cli::output::UsageError;

pub fn search(arguments: &SearchArguments, top: usize) -> anyhow::Result<()> {
    let world = &arguments.world;
    let options = arguments.world.options();
    let parent = (!world.names_nothing()).then(|| world.rule()).transpose()?;
    let dimensions = parent
        .map(|rule| rule.dimensions())
        .or(options.asked_dimensions())
        .unwrap_or(Dimensions::Three);
    let mut search = RuleSearch::new(dimensions, parent, options.seed.unwrap_or(1));
    if options.edges == Some(Edges::Infinite) {
        return Err(UsageError::new("rules are scored in a bounded world").into());
    }
    let sides = options
        .size
        .map_or(search.topology.sides(), |size| size.sides);
    search.topology = Topology::new(dimensions, sides, options.edges.unwrap_or(Edges::Wrap));
    // A world that is too large is refused here. The limit is low because each thread holds two worlds.
    Universe::new(
        parent.unwrap_or(Totalistic::lifeless(dimensions).with_states(16).into()),
        search.topology,
        Limits::megabytes(100),
    )?;
    search.soups = search
        .soups
        .iter()
        .map(|&soup| options.apply_to_soup(soup))
        .collect();
    search.soups.dedup();

    let soups: Vec<_> = search.soups.iter().map(ToString::to_string).collect();
    let family = parent.map_or_else(
        || format!("random {dimensions} rules"),
        |rule| format!("relatives of {rule}"),
    );
    let settings = format!("{family}; {}; soups {}", search.topology, soups.join(", "));
    let run = Run {
        top: Some(top),
        ..arguments.run(Search::Rules, settings, search.seed)
    };
    let line = |Find {
                    index,
                    rule,
                    soup,
                    score,
                }| RuleLine {
        // A 2D rule carries its torus, since 2D worlds are otherwise infinite.
        rule: if dimensions == Dimensions::Two {
            format_rule(&rule, search.topology)
        } else {
            rule.to_string()
        },
        dimensions,
        size: search.topology.sides(),
        edges: search.topology.edges(),
        soup: SoupField(soup.extent),
        density: soup.density,
        symmetry: soup.symmetry,
        seed: soup.seed,
        score,
        index,
    };
    let worker = || {
        |items: Items| {
            let finds = items.filter_map(|index| search.try_item(index));
            Ok(finds.map(line).collect())
        }
    };
    arguments.sharing.search(run, "rules", 64, worker)
}
