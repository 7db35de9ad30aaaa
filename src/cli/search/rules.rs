//! `lifecube search rules`: ranks random rules by how lively they are.

use analysis::Items;
use analysis::search::{Find, Ranked, RuleSearch, keep_best};
use anyhow::ensure;
use formats::SoupField;
use life::{Dimensions, Edges, Limits, Symmetry, Topology, Totalistic, Universe, check_density};
use scene::{format_rule, parse_rule};
use serde::{Deserialize, Serialize};

use super::arguments::SearchArguments;
use super::lines::{Line, shell_word};
use super::run::{RunInfo, SearchKind};
use crate::cli::output::UsageError;

pub fn search(arguments: &SearchArguments, top: usize) -> anyhow::Result<()> {
    let options = arguments.world.options();
    let (parent, dimensions) = arguments.parent_and_dimensions(&options)?;
    let mut search = RuleSearch::new(dimensions, parent, options.seed.unwrap_or(1));
    if options.edges == Some(Edges::Infinite) {
        return Err(UsageError::new(
            "rules are scored in a bounded world, so the edges cannot be infinite",
        )
        .into());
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
    let run = RunInfo {
        top: Some(top),
        ..arguments.run(SearchKind::Rules, settings, search.seed)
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
    arguments.runner.search(run, "rules", 64, worker)
}

#[derive(Clone, Serialize, Deserialize)]
pub struct RuleLine {
    pub rule: String,
    pub dimensions: Dimensions,
    pub size: [u32; 3],
    pub edges: Edges,
    pub soup: SoupField,
    pub density: f64,
    #[serde(default, skip_serializing_if = "Symmetry::is_none")]
    pub symmetry: Symmetry,
    pub seed: u64,
    pub score: f64,
    pub index: u64,
}

impl Ranked for RuleLine {
    fn score_and_index(&self) -> (f64, u64) {
        (self.score, self.index)
    }

    fn spelling(&self) -> String {
        self.rule.clone()
    }
}

impl RuleLine {
    fn command(&self) -> String {
        let Self {
            rule,
            size: [x, y, z],
            edges,
            density,
            seed,
            ..
        } = self;
        // A 2D rulestring includes its size and edges, as in `:T64,64`, so only 3D needs the flags.
        let world = if self.dimensions == Dimensions::Three {
            format!(" --size {x}x{y}x{z} --edges {edges}")
        } else {
            String::new()
        };
        let symmetry = match self.symmetry {
            Symmetry::None => String::new(),
            symmetry => format!(" --symmetry {symmetry}"),
        };
        let rule = shell_word(rule);
        format!(
            "lifecube --rule {rule}{world} --soup {} --density {density}{symmetry} --seed {seed}",
            self.soup.0
        )
    }
}

impl Line for RuleLine {
    /// Validates the line, and rewrites its rule in Lifecube's own spelling.
    fn validated(self) -> anyhow::Result<Self> {
        check_density(self.density)?;
        ensure!(!self.size.contains(&0), "its world has a side of 0");
        let rule = match parse_rule(&self.rule, Some(self.dimensions))? {
            (rule, Some(grid)) => format_rule(&rule, grid),
            (rule, None) => rule.to_string(),
        };
        Ok(Self { rule, ..self })
    }

    /// Keeps the best line of each of the best rules.
    fn consolidate(lines: &mut Vec<Self>, run: &RunInfo) {
        keep_best(lines, run.top.unwrap_or(usize::MAX));
    }

    fn text(&self) -> String {
        format!("{:.4}  {}", self.score, self.command())
    }
}
