//! `lifecube search catalysts`: the objects of a census that eat, turn or copy a ship, and recover.

use std::cmp::Reverse;
use std::sync::atomic::{AtomicU64, Ordering};

use analysis::census::Census;
use analysis::search::{Catalysis, CatalystSearch, CatalystSettings, Fate, Product, Role};
use analysis::{BatchRunner, Items, Kind};
use clap::{Args, value_parser};
use life::{Cell, with_separators};
use serde::{Deserialize, Serialize};

use super::collisions::rule_and_cells;
use super::lines::{Line, read_pattern};
use super::outcome::{OutcomeWords, check_products};
use super::run::{RunInfo, SearchKind};
use super::runner::RunnerArguments;
use super::soups::census_under;
use super::way::{Way, WayWriter};
use crate::cli::output;
use crate::cli::progress::Progress;
use crate::cli::source::read_pattern_source;
use crate::cli::world::WorldArguments;

#[derive(Args)]
#[command(mut_arg("source", |source| source.help("A file or a link whose rule is used")))]
pub struct CatalystsArguments {
    /// The spaceship: its code, a file or a preset
    #[arg(value_name = "SHIP")]
    ship: String,

    /// How many soups the census runs
    #[arg(long, value_name = "N", default_value_t = 5000, value_parser = value_parser!(u64).range(1..=1 << 50))]
    count: u64,

    /// Also try every pair of the N commonest objects [default: as many as take a few seconds]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(0..=1000))]
    pairs: Option<u16>,

    /// The generations within which a catalyst must recover
    #[arg(long, value_name = "N", default_value_t = 128, value_parser = value_parser!(u64).range(1..=3000))]
    max_generations: u64,

    #[command(flatten)]
    runner: RunnerArguments,

    #[command(flatten)]
    world: WorldArguments,
}

pub fn search(arguments: &CatalystsArguments) -> anyhow::Result<()> {
    let CatalystsArguments {
        count,
        max_generations,
        runner,
        world,
        ..
    } = arguments;
    let options = world.options_without_walls()?;
    let asked = world.names_world().then(|| world.rule()).transpose()?;
    let (rule, ship) = rule_and_cells(read_pattern_source(&arguments.ship, asked, &options)?)?;
    let code = CatalystSearch::code_of_ship(rule, &ship)?;
    let (census, soup, soups) = census_under(rule, &options)?;
    output::notices(&[format!("Searching {soups}.")]);
    let objects = stationary_objects(arguments, &census)?;
    let settings = CatalystSettings {
        paired_objects: arguments.pairs.map(usize::from),
        max_generations: *max_generations,
    };
    let search = CatalystSearch::new(rule, &ship, objects, settings)?;
    output::notices(&[format!(
        "Objects in the census: {}. Objects tried in pairs: {}.",
        search.objects(),
        search.paired_objects()
    )]);
    let writer = &WayWriter::new(rule, world, std::slice::from_ref(&arguments.ship));
    let placements = &AtomicU64::new(0);
    let worker = || {
        let mut try_item = search.worker(|find| CatalystLine::new(writer, find));
        move |items: Items| {
            let mut lines = Vec::new();
            for (finds, tried) in items.map(&mut try_item) {
                placements.fetch_add(tried, Ordering::Relaxed);
                lines.extend(finds);
            }
            lines.into_iter().collect()
        }
    };
    let settings = format!("{code} for {max_generations} generations; {count} soups under {soups}");
    let run = runner.run(SearchKind::Catalysts, settings, soup.seed, search.items());
    runner.search(run, "placement sets", 1, worker)?;
    let placements = with_separators(placements.load(Ordering::Relaxed));
    output::notices(&[format!("Placements tried: {placements}.")]);
    Ok(())
}

/// Runs the whole census, whatever the shard, and returns its still lifes and oscillators, commonest first.
fn stationary_objects(
    arguments: &CatalystsArguments,
    census: &Census,
) -> anyhow::Result<Vec<Vec<Cell>>> {
    let progress = Progress::counting(arguments.count, "soups");
    let show = progress.setter();
    let started = AtomicU64::new(0);
    let count_soup = || {
        show(started.fetch_add(1, Ordering::Relaxed).min(arguments.count));
        false
    };
    let tally = census.tally(&BatchRunner {
        pool: &arguments.runner.threads.pool()?,
        items: 0..arguments.count,
        max_batch_size: Census::MAX_BATCH_SIZE,
        is_stopped: &count_soup,
    });
    let mut objects = Vec::from_iter(tally);
    objects.retain(|(_, it)| matches!(it.identity.kind, Kind::StillLife | Kind::Oscillator));
    objects.sort_by_key(|(cells, it)| (Reverse(it.count), cells.len()));
    Ok(objects.into_iter().map(|(cells, _)| cells).collect())
}

/// A line of output: one object or pair, and one thing that it does to the ship.
#[derive(Clone, Serialize, Deserialize)]
pub struct CatalystLine {
    #[serde(flatten)]
    effect: Effect,
    /// The number of placements with this effect.
    count: u64,
    #[serde(flatten)]
    quickest: Way,
    pattern: String,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
struct Effect {
    kind: Role,
    catalysts: Vec<Product>,
    ship: Fate,
    /// The ships that leave, apart from the one that came.
    created: Vec<Product>,
}

impl CatalystLine {
    fn new(writer: &WayWriter, find: Catalysis) -> anyhow::Result<Self> {
        let (quickest, pattern) = writer.write(&find.quickest)?;
        let outcome = find.quickest.outcome;
        Ok(Self {
            effect: Effect {
                kind: find.role,
                catalysts: find.catalysts,
                ship: outcome.objects[0].fate,
                created: outcome.created,
            },
            count: find.count,
            quickest,
            pattern,
        })
    }

    /// The sort key of the output: the rarest role first, then single objects before pairs, then the quickest, and then
    /// the smallest.
    fn order(&self) -> impl Ord {
        let Effect {
            kind, catalysts, ..
        } = &self.effect;
        let objects = catalysts
            .iter()
            .map(|it| it.count)
            .fold(0, u64::saturating_add);
        let size: usize = catalysts.iter().map(|it| it.code.len()).sum();
        (kind, objects, self.quickest.recovery, size, &self.effect)
    }
}

impl Line for CatalystLine {
    fn validated(self) -> anyhow::Result<Self> {
        read_pattern(&self.pattern)?;
        self.quickest.check()?;
        check_products(self.effect.catalysts.iter().chain(&self.effect.created))?;
        Ok(self)
    }

    fn consolidate(lines: &mut Vec<Self>, _: &RunInfo) {
        lines.sort_by(|a, b| (&a.effect, a.quickest.order()).cmp(&(&b.effect, b.quickest.order())));
        lines.dedup_by(|later, first| {
            let is_same = later.effect == first.effect;
            if is_same {
                first.count = first.count.saturating_add(later.count);
            }
            is_same
        });
        lines.sort_by(|a, b| a.order().cmp(&b.order()));
    }

    fn text(&self) -> String {
        let Effect {
            kind,
            catalysts,
            ship,
            created,
        } = &self.effect;
        let words = OutcomeWords::for_pattern(&self.pattern);
        let mut effect = format!("{kind}: {}", words.products(catalysts));
        if *kind != Role::Eater {
            effect += &format!("; ship {}", words.fate(*ship));
        }
        if !created.is_empty() {
            effect += &format!("; makes {}", words.products(created));
        }
        self.quickest.text(self.count, &effect)
    }
}
