//! `lifecube search collisions`: every way in which two objects can meet, grouped by outcome.

use analysis::search::{Collision, Collisions};
use analysis::{Items, Kind, name_of};
use anyhow::ensure;
use clap::Args;
use life::{Pattern, Rule};
use serde::{Deserialize, Serialize};

use super::lines::{Line, check_code, read_pattern, runs_of};
use super::run::{RunInfo, SearchKind};
use super::runner::RunnerArguments;
use crate::cli::source::read_pattern_source;
use crate::cli::world::WorldArguments;

/// A line of text names at most this many kinds of object.
const MAX_NAMED: usize = 4;

#[derive(Args)]
#[command(mut_arg("source", |source| source.hide(true)))]
pub struct CollisionsArguments {
    /// A spaceship, an oscillator or a still life: its code, a file or a preset
    #[arg(value_name = "A")]
    first: String,

    /// The object that A meets, which may be the same as A
    #[arg(value_name = "B")]
    second: String,

    #[command(flatten)]
    runner: RunnerArguments,

    #[command(flatten)]
    world: WorldArguments,
}

pub fn search(arguments: &CollisionsArguments) -> anyhow::Result<()> {
    let world = &arguments.world;
    let options = world.options_without_walls()?;
    let asked = world.names_world().then(|| world.rule()).transpose()?;
    let first = read_pattern_source(&arguments.first, asked, &options)?;
    let rule = *first.rule();
    let second = read_pattern_source(&arguments.second, Some(rule), &options)?;
    let cells = |pattern: Pattern| Vec::from_iter(pattern.cells().take(1 << 16));
    let collisions = Collisions::new(rule, &cells(first.pattern()?), &cells(second.pattern()?))?;
    let worker = || {
        let mut try_item = collisions.worker();
        move |items: Items| {
            let found = items.flat_map(&mut try_item);
            found.map(|it| CollisionLine::new(rule, it)).collect()
        }
    };
    let [first, second] = &collisions.codes;
    let settings = format!("{first} and {second} under {rule}");
    let runner = &arguments.runner;
    let run = runner.run(SearchKind::Collisions, settings, 0, collisions.items());
    runner.search(run, "pairings", 1, worker)
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct CollisionProduct {
    code: String,
    kind: Kind,
    name: Option<String>,
    count: u64,
}

/// A line of output: one outcome, with all the collisions that give it.
#[derive(Clone, Serialize, Deserialize)]
pub struct CollisionLine {
    kind: Kind,
    contents: Vec<CollisionProduct>,
    count: usize,
    /// The first of `patterns`.
    pattern: String,
    patterns: Vec<String>,
}

impl CollisionLine {
    fn new(rule: Rule, collision: Collision) -> anyhow::Result<Self> {
        let kind = match collision.leaves.as_deref() {
            None => Kind::Unknown,
            Some([]) => Kind::Dies,
            Some(_) => Kind::Settles,
        };
        let leaves = collision.leaves.into_iter().flatten();
        let contents = leaves.map(|(form, count)| CollisionProduct {
            code: form.code.clone(),
            kind: form.identity.kind,
            name: name_of(&rule, &form.code, count).map(str::to_owned),
            count,
        });
        let pattern = formats::pattern_text(&Pattern::from_cells(collision.cells)?, rule)?;
        Ok(Self {
            kind,
            contents: contents.collect(),
            count: 1,
            patterns: vec![pattern.clone()],
            pattern,
        })
    }

    /// The sort key, which puts the outcomes with the fewest objects first.
    fn order(&self) -> (bool, u64, &[CollisionProduct]) {
        let counts = self.contents.iter().map(|product| product.count);
        let objects = counts.fold(0, u64::saturating_add);
        (self.kind == Kind::Unknown, objects, &self.contents)
    }

    fn outcome(&self) -> String {
        let named = self.contents.iter().take(MAX_NAMED).map(|product| {
            match (&product.name, product.count) {
                (Some(name), 1) => name.clone(),
                (Some(name), count) => format!("{count} {name}"),
                (None, 1) => product.code.clone(),
                (None, count) => format!("{count} x {}", product.code),
            }
        });
        let more = (self.contents.len() > MAX_NAMED).then(|| "and more".to_owned());
        match self.kind {
            Kind::Dies => "nothing".to_owned(),
            Kind::Settles => Vec::from_iter(named.chain(more)).join(", "),
            _ => "did not settle".to_owned(),
        }
    }
}

impl Line for CollisionLine {
    fn validated(self) -> anyhow::Result<Self> {
        ensure!(
            self.patterns.first() == Some(&self.pattern),
            "its pattern is not the first of its patterns"
        );
        for pattern in &self.patterns {
            read_pattern(pattern)?;
        }
        for product in &self.contents {
            check_code(&product.code)?;
            let name = product.name.as_deref().unwrap_or_default();
            ensure!(!name.contains(char::is_control), "{name:?} is not a name");
        }
        Ok(self)
    }

    fn consolidate(lines: &mut Vec<Self>, _: &RunInfo) {
        lines.sort_by(|a, b| a.order().cmp(&b.order()));
        lines.dedup_by(|later, first| {
            let is_same = later.order() == first.order();
            if is_same {
                first.patterns.append(&mut later.patterns);
            }
            is_same
        });
        for line in lines {
            line.patterns.sort();
            line.patterns.dedup();
            line.count = line.patterns.len();
            line.pattern = line.patterns[0].clone();
        }
    }

    fn text(&self) -> String {
        let runs = runs_of(&self.pattern);
        format!("{:>6}  {:<50}  {runs}", self.count, self.outcome())
    }
}
