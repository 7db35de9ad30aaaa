//! `lifecube search ships`: sweeps rules for spaceships.

use analysis::census::Census;
use analysis::search::{ShipFind, ShipSearch};
use analysis::{Items, Kind, Speed};
use clap::Args;
use formats::ObjectLine;
use life::{Dimensions, Rule, SoupRecipe, Totalistic};
use serde::{Deserialize, Serialize};

use super::arguments::SearchArguments;
use super::lines::{Line, runs_of, shell_word};
use super::run::{RunInfo, SearchKind};

#[derive(Args)]
pub struct ShipsArguments {
    /// The most soups to try for each rule
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    soups: u64,

    /// Also list oscillators of at least this period
    #[arg(long, value_name = "PERIOD")]
    oscillators: Option<u64>,

    /// Also look for guns and puffers
    #[arg(long)]
    guns: bool,

    #[command(flatten)]
    search: SearchArguments,
}

pub fn search(arguments: &ShipsArguments) -> anyhow::Result<()> {
    let options = arguments.search.world.options_without_walls()?;
    let (parent, dimensions) = arguments.search.parent_and_dimensions(&options)?;
    // A rule or a soup that no census can run is refused here, so that it is not mistaken for one that explodes.
    Census::new(
        parent.unwrap_or(Totalistic::lifeless(dimensions).into()),
        options.apply_to_soup(SoupRecipe::default()),
    )?;
    let search = ShipSearch {
        dimensions,
        parent,
        seed: options.seed.unwrap_or(1),
        soups_per_rule: arguments.soups,
        options,
        min_period: arguments.oscillators,
        looks_for_guns: arguments.guns,
    };
    let worker = || {
        |items: Items| {
            let finds = items.flat_map(|index| search.try_item(index));
            finds.map(ShipLine::new).collect()
        }
    };
    let run = arguments
        .search
        .run(SearchKind::Ships, settings(&search), search.seed);
    arguments.search.runner.search(run, "rules", 4, worker)
}

fn settings(search: &ShipSearch) -> String {
    let options = &search.options;
    let parts = [
        Some(match search.parent {
            Some(rule) => format!("relatives of {rule}"),
            None => format!("random {} rules", search.dimensions),
        }),
        Some(format!("{} soups each", search.soups_per_rule)),
        options.soup.map(|side| format!("side {side}")),
        options.density.map(|density| format!("density {density}")),
        options.symmetry.map(|kind| format!("symmetry {kind}")),
        (search.min_period).map(|period| format!("oscillators from period {period}")),
        search.looks_for_guns.then(|| "guns".to_owned()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join("; ")
}

/// The line of output for one object, under the first rule that had it. The object's `index` is that rule's.
#[derive(Clone, Serialize, Deserialize)]
pub struct ShipLine {
    pub rule: String,
    pub dimensions: Dimensions,
    /// The ends of the range of rules under which the object works.
    least_rule: Option<String>,
    most_rule: Option<String>,
    #[serde(flatten)]
    pub object: ObjectLine,
}

impl ShipLine {
    fn new(find: ShipFind) -> anyhow::Result<Self> {
        Ok(Self {
            rule: find.rule.to_string(),
            dimensions: find.rule.dimensions(),
            least_rule: find.range.map(|range| range.least().to_string()),
            most_rule: find.range.map(|range| range.most().to_string()),
            object: ObjectLine::new(find.rule, find.cells, find.counted, find.soup)?,
        })
    }

    /// A key that is the same for one object under all the rules of its range.
    fn key(&self) -> (&str, Option<&String>) {
        let object = &self.object;
        let rule = self.least_rule.as_ref().unwrap_or(&self.rule);
        (rule, object.code.as_ref().or(object.pattern.as_ref()))
    }
}

impl Line for ShipLine {
    fn validated(self) -> anyhow::Result<Self> {
        let respelled = |text: &str| Rule::parse(text, self.dimensions).map(|it| it.to_string());
        Ok(Self {
            rule: respelled(&self.rule)?,
            least_rule: self.least_rule.as_deref().map(respelled).transpose()?,
            most_rule: self.most_rule.as_deref().map(respelled).transpose()?,
            object: self.object.validated()?,
            dimensions: self.dimensions,
        })
    }

    /// Sorts the lines in the order in which their rules were tried.
    fn consolidate(lines: &mut Vec<Self>, _: &RunInfo) {
        lines.sort_by(|a, b| (a.key(), a.object.index).cmp(&(b.key(), b.object.index)));
        lines.dedup_by(|later, first| {
            let is_same = first.key() == later.key();
            if is_same {
                first.object.count = first.object.count.saturating_add(later.object.count);
            }
            is_same
        });
        lines.sort_by_key(|line| (line.object.index, line.object.cells));
    }

    fn text(&self) -> String {
        let object = &self.object;
        let period = object.period.unwrap_or_default();
        let speed = Speed::of(period, object.shift.unwrap_or_default());
        let what = match object.kind {
            Kind::Spaceship => speed.to_string(),
            Kind::Oscillator => "oscillator".to_owned(),
            Kind::Gun => "gun".to_owned(),
            _ => format!("{speed} puffer"),
        };
        let cells = object.cells.unwrap_or_default();
        let rule = shell_word(&self.rule);
        let how_to_open = match &object.code {
            Some(code) => format!("lifecube {} --rule {rule}", shell_word(code)),
            None => {
                let runs = runs_of(object.pattern.as_deref().unwrap_or_default());
                format!("echo {} | lifecube - --rule {rule}", shell_word(&runs))
            }
        };
        format!("{what:<18} period {period:<3} {cells:>4} cells  {how_to_open}")
    }
}
