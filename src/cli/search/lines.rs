//! The lines that searches print, and that `merge` reads back.

use std::cmp::Reverse;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::analysis::Kind;
use crate::analysis::rule_search::{Ranked, keep_best};
use crate::cli::output;
use crate::life::{Dimensions, Edges, Position, SoupExtent, Symmetry};

pub const MAX_SHARDS: u64 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Search {
    Rules,
    Soups,
}

/// Tells searches and their shards apart.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Run {
    pub search: Search,
    pub version: String,
    pub settings: String,
    pub seed: u64,
    pub count: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub top: Option<usize>,
    pub shard: u64,
    pub shards: u64,
    /// How many lines this shard printed.
    pub lines: usize,
    pub stopped: bool,
}

#[derive(Clone, Serialize, Deserialize)]
pub struct ObjectLine {
    pub kind: Kind,
    pub period: Option<u64>,
    pub shift: Option<Position>,
    pub cells: Option<usize>,
    pub count: u64,
    pub pattern: Option<String>,
    /// The first soup that had it.
    pub soup: SoupField,
    pub density: f64,
    #[serde(default, skip_serializing_if = "Symmetry::is_none")]
    pub symmetry: Symmetry,
    pub seed: u64,
    pub index: u64,
    pub run: Run,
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
    pub run: Run,
}

/// A side as a number, or `"full"`.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "Value", into = "Value")]
pub struct SoupField(pub SoupExtent);

impl From<SoupField> for Value {
    fn from(SoupField(extent): SoupField) -> Self {
        match extent {
            SoupExtent::Side(side) => side.into(),
            SoupExtent::Full => extent.to_string().into(),
        }
    }
}

impl TryFrom<Value> for SoupField {
    type Error = <SoupExtent as FromStr>::Err;

    fn try_from(value: Value) -> Result<Self, Self::Error> {
        value.to_string().trim_matches('"').parse().map(Self)
    }
}

impl Ranked for RuleLine {
    fn score_and_index(&self) -> (f64, u64) {
        (self.score, self.index)
    }

    fn spelling(&self) -> String {
        self.rule.clone()
    }
}

/// A rule may have a `*` in its spelling, or anything in its table's name.
fn shell_word(text: &str) -> String {
    if text
        .chars()
        .all(|c| c.is_ascii_alphanumeric() || "/,.:+-".contains(c))
    {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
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
        // A 2D rule carries its own grid.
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

/// Adds up the lines of each object, and prints the commonest first.
pub fn print_objects(mut lines: Vec<ObjectLine>, run: &Run, json: bool) -> anyhow::Result<()> {
    lines.sort_by(|a, b| (&a.pattern, a.index).cmp(&(&b.pattern, b.index)));
    lines.dedup_by(|later, first| {
        let is_same = later.pattern == first.pattern;
        first.count = first
            .count
            .saturating_add(if is_same { later.count } else { 0 });
        is_same
    });
    lines.sort_by_key(|line| (Reverse(line.count), line.cells));
    let run = Run {
        lines: lines.len(),
        ..run.clone()
    };
    print_all(lines, |line| {
        if json {
            return serde_json::to_string(&ObjectLine {
                run: run.clone(),
                ..line
            });
        }
        let (Some(cells), Some(period), Some(shift), Some(pattern)) =
            (line.cells, line.period, line.shift, &line.pattern)
        else {
            return Ok(format!("{:>9}  soups were cut off", line.count));
        };
        let what = match line.kind {
            Kind::StillLife => "still life".to_owned(),
            Kind::Oscillator => format!("oscillator, period {period}"),
            _ => format!("spaceship, period {period}, shift {shift:?}"),
        };
        let runs: String = pattern
            .lines()
            .skip_while(|row| !row.starts_with('x'))
            .skip(1)
            .collect();
        Ok(format!(
            "{:>9}  {what:<40} {cells:>4} cells  {runs}",
            line.count
        ))
    })
}

/// Prints the best line of each of the best rules.
pub fn print_rules(mut lines: Vec<RuleLine>, run: &Run, json: bool) -> anyhow::Result<()> {
    keep_best(&mut lines, run.top.unwrap_or(usize::MAX));
    let run = Run {
        lines: lines.len(),
        ..run.clone()
    };
    print_all(lines, |line| match json {
        true => serde_json::to_string(&RuleLine {
            run: run.clone(),
            ..line
        }),
        false => Ok(format!("{:.4}  {}", line.score, line.command())),
    })
}

fn print_all<T>(
    lines: Vec<T>,
    text_of: impl Fn(T) -> serde_json::Result<String>,
) -> anyhow::Result<()> {
    lines
        .into_iter()
        .try_for_each(|line| output::result(&text_of(line)?))
}
