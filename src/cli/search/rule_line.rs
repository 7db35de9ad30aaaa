//! The line of output for one lively rule.

use analysis::search::rules::{Ranked, keep_best};
use anyhow::ensure;
use life::{Dimensions, Edges, Symmetry, check_density};
use scene::{format_rule, parse_rule};
use serde::{Deserialize, Serialize};

use super::lines::{Line, SoupField, shell_word};
use super::run::Run;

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

impl Line for RuleLine {
    /// Also rewrites the rule in Lifecube's own spelling.
    fn checked(self) -> anyhow::Result<Self> {
        check_density(self.density)?;
        ensure!(!self.size.contains(&0), "a side of its size is 0");
        let rule = match parse_rule(&self.rule, Some(self.dimensions))? {
            (rule, Some(grid)) => format_rule(&rule, grid),
            (rule, None) => rule.to_string(),
        };
        Ok(Self { rule, ..self })
    }

    /// Keeps the best line of each of the best rules.
    fn tidy(lines: &mut Vec<Self>, run: &Run) {
        keep_best(lines, run.top.unwrap_or(usize::MAX));
    }

    fn text(&self) -> String {
        format!("{:.4}  {}", self.score, self.command())
    }
}
