//! `lifecube search collisions`: every way in which two objects or guns can meet, grouped by outcome.

use std::cmp::Reverse;

use analysis::search::{Collision, CollisionSearch, Outcome};
use analysis::{Items, Kind};
use anyhow::ensure;
use clap::Args;
use life::{Cell, Rule, Universe};
use serde::{Deserialize, Serialize};

use super::lines::{Line, read_pattern, runs_of};
use super::outcome::{OutcomeWords, check_products};
use super::run::{RunInfo, SearchKind};
use super::runner::RunnerArguments;
use super::way::{Way, WayWriter};
use crate::cli::source::read_pattern_source;
use crate::cli::world::WorldArguments;

/// At most this many cells of a pattern are listed, which is far more than a collider may have.
const MAX_LISTED_CELLS: usize = 1 << 16;

#[derive(Args)]
#[command(mut_arg("source", |source| source.hide(true)))]
pub struct CollisionsArguments {
    /// A spaceship, an oscillator, a still life or a gun: its code, a file or a preset
    #[arg(value_name = "A")]
    first: String,

    /// The object or gun that A meets, which may be the same as A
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
    let (rule, first) = rule_and_cells(read_pattern_source(&arguments.first, asked, &options)?)?;
    let (_, second) = rule_and_cells(read_pattern_source(
        &arguments.second,
        Some(rule),
        &options,
    )?)?;
    let search = CollisionSearch::new(rule, &first, &second)?;
    let sources = [arguments.first.clone(), arguments.second.clone()];
    let writer = &WayWriter::new(rule, world, &sources);
    let worker = || {
        let mut try_item = search.worker();
        move |items: Items| {
            let found = items.flat_map(&mut try_item);
            found.map(|it| CollisionLine::new(writer, it)).collect()
        }
    };
    let [first, second] = [0, 1].map(|index| search.codes()[index].unwrap_or(&sources[index]));
    let settings = format!("{first} and {second} under {rule}");
    let runner = &arguments.runner;
    let run = runner.run(SearchKind::Collisions, settings, 0, search.items());
    runner.search(run, "pairings", 1, worker)
}

pub fn rule_and_cells(universe: Universe) -> anyhow::Result<(Rule, Vec<Cell>)> {
    let cells = universe.pattern()?.cells().take(MAX_LISTED_CELLS).collect();
    Ok((*universe.rule(), cells))
}

/// A line of output: one outcome, with all the collisions that give it.
#[derive(Clone, Serialize, Deserialize)]
pub struct CollisionLine {
    #[serde(flatten)]
    outcome: Outcome,
    count: usize,
    /// The first of `ways`. A line from a release before outcomes had fates has only patterns.
    #[serde(flatten)]
    quickest: Option<Way>,
    /// The first of `patterns`.
    pattern: String,
    /// The world of each of `ways`.
    patterns: Vec<String>,
    #[serde(default)]
    ways: Vec<Way>,
}

impl CollisionLine {
    fn new(writer: &WayWriter, collision: Collision) -> anyhow::Result<Self> {
        let (way, pattern) = writer.write(&collision)?;
        Ok(Self {
            outcome: collision.outcome,
            count: 1,
            quickest: Some(way.clone()),
            patterns: vec![pattern.clone()],
            pattern,
            ways: vec![way],
        })
    }

    /// The sort key, which puts the outcomes with the fewest objects first, and those that wreck a gun after those
    /// that wreck none.
    fn order(&self) -> (bool, Reverse<usize>, u64, &Outcome) {
        let outcome = &self.outcome;
        let guns = outcome.objects.iter().filter(|it| it.stream.is_some());
        let counts = outcome
            .contents
            .iter()
            .chain(&outcome.emits)
            .map(|it| it.count);
        let objects = counts.fold(0, u64::saturating_add);
        (
            outcome.kind == Kind::Unknown,
            Reverse(guns.count()),
            objects,
            outcome,
        )
    }

    /// Puts the ways in order, quickest first, and drops repeats.
    fn sort_ways(&mut self) {
        let mut ways = self.ways.drain(..);
        let mut all = Vec::from_iter(self.patterns.drain(..).map(|it| (ways.next(), it)));
        drop(ways);
        all.sort_by(|a, b| {
            (a.0.as_ref().map(Way::order), &a.1).cmp(&(b.0.as_ref().map(Way::order), &b.1))
        });
        all.dedup();
        for (way, pattern) in all {
            self.ways.extend(way);
            self.patterns.push(pattern);
        }
        self.count = self.patterns.len();
        self.pattern = self.patterns[0].clone();
        self.quickest = self.ways.first().cloned();
    }
}

impl Line for CollisionLine {
    fn validated(self) -> anyhow::Result<Self> {
        ensure!(
            self.patterns.first() == Some(&self.pattern),
            "its pattern is not the first of its patterns"
        );
        ensure!(
            self.ways.is_empty() || self.ways.len() == self.patterns.len(),
            "it does not have one way for each of its patterns"
        );
        for pattern in &self.patterns {
            read_pattern(pattern)?;
        }
        self.ways.iter().try_for_each(Way::check)?;
        let Outcome {
            contents,
            created,
            emits,
            ..
        } = &self.outcome;
        check_products(contents.iter().chain(created).chain(emits))?;
        Ok(self)
    }

    fn make_canonical(lines: &mut [Self]) -> anyhow::Result<()> {
        ensure!(
            lines.is_sorted_by(|a, b| a.ways.is_empty() == b.ways.is_empty()),
            "some shards are from an earlier release, which divided the collisions differently: run them again"
        );
        Ok(())
    }

    fn consolidate(lines: &mut Vec<Self>, _: &RunInfo) {
        lines.sort_by(|a, b| a.order().cmp(&b.order()));
        lines.dedup_by(|later, first| {
            let is_same = later.outcome == first.outcome;
            if is_same {
                first.patterns.append(&mut later.patterns);
                first.ways.append(&mut later.ways);
            }
            is_same
        });
        lines.iter_mut().for_each(Self::sort_ways);
    }

    fn text(&self) -> String {
        let outcome = OutcomeWords::for_pattern(&self.pattern).outcome(&self.outcome);
        match &self.quickest {
            Some(way) => way.text(self.count as u64, &outcome),
            None => format!(
                "{:>6}  {outcome:<50}  {}",
                self.count,
                runs_of(&self.pattern)
            ),
        }
    }
}
