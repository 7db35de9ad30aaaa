//! The rule in a pattern file, and what it makes of the file's states.

use crate::formats::FormatError;
use crate::formats::text::Line;
use crate::life::{Dimensions, Edges, Family, Pattern, Rule, Topology, Totalistic};
use crate::scene::{Draft, Options, Placement, parse_rule};

/// The rule that a file states, beside the one that its cells will run under.
#[derive(Default)]
pub struct StatedRule {
    pub rule: Option<Rule>,
    pub topology: Option<Topology>,
    /// The user's rule, else the file's.
    pub effective: Option<Rule>,
    /// Golly's LifeHistory, whose odd states are Life's live cells and whose even ones are marks.
    pub is_history: bool,
}

impl StatedRule {
    pub fn parse(
        stated: Option<Line>,
        dimensions: Dimensions,
        options: &Options,
    ) -> Result<Self, FormatError> {
        let asked = options
            .rule
            .as_deref()
            .map(|text| parse_rule(text, Some(dimensions)))
            .transpose()?
            .map(|(rule, _)| rule);
        let Some(line) = stated else {
            return Ok(Self {
                effective: asked,
                ..Self::default()
            });
        };
        let history = line
            .after("LifeHistory")
            .filter(|_| dimensions == Dimensions::Two)
            .map(|suffix| format!("Life{suffix}"));
        match parse_rule(history.as_deref().unwrap_or(line.text), Some(dimensions)) {
            Ok((rule, topology)) => Ok(Self {
                rule: Some(rule),
                topology,
                effective: asked.or(Some(rule)),
                is_history: history.is_some(),
            }),
            Err(_) if asked.is_some() => Ok(Self {
                effective: asked,
                ..Self::default()
            }),
            Err(error) => Err(line.error(error)),
        }
    }

    /// For cells that are checked against their rule later.
    pub fn any_state() -> Self {
        Self {
            effective: Some(Totalistic::LIFE.with_states(256).into()),
            ..Self::default()
        }
    }

    /// A 2D world with this rule and grid.
    pub fn draft(&self, pattern: Pattern, placement: Placement) -> Draft {
        let draft = Draft::of_pattern(pattern, Some(Dimensions::Two), placement);
        Draft {
            rule: self.rule,
            topology: self.topology,
            has_firm_size: true,
            ..draft
        }
    }

    pub fn states(&self) -> u16 {
        self.effective.map_or(2, |rule| rule.states())
    }

    /// The state that a state in the file stands for.
    #[inline]
    pub fn translate(&self, state: u16) -> Result<u8, StateError> {
        match state {
            6 if self.is_history => Err(StateError::HistoryWall),
            _ if self.is_history => Ok(state as u8 % 2),
            _ if state < self.states() => Ok(state as u8),
            _ => Err(match self.effective {
                Some(rule) => StateError::NotInRule { state, rule },
                None => StateError::NoRule { state },
            }),
        }
    }

    /// Golly stores some generations of a 2D rule with birth on 0 neighbours inverted, and treats
    /// dead edges its own way. Only its plain case means the same here.
    pub fn check_golly_birth_on_zero(
        &self,
        generation: u64,
        options: &Options,
    ) -> Result<(), FormatError> {
        let Some(rule) = self
            .rule
            .filter(|rule| rule.is_born(0) && options.rule.is_none())
        else {
            return Ok(());
        };
        let Family::Totalistic(rule) = rule.family();
        let is_bounded = self.topology.is_some_and(Topology::is_bounded)
            || options.size.is_some()
            || options.edges.is_some();
        let has_dead_edges = self
            .topology
            .is_some_and(|grid| grid.edges() == Edges::Dead);
        let problem = if !is_bounded {
            "birth on 0 neighbours needs a bounded world, since it would fill an infinite one at once"
        } else if rule.survives(rule.max_neighbours()) || generation % 2 == 1 || has_dead_edges {
            "Golly stores this pattern with birth on 0 neighbours inverted, which Lifecube does not support"
        } else {
            return Ok(());
        };
        Err(FormatError::Whole(format!("in the rule {rule}, {problem}")))
    }
}

/// A state in a file that stands for none of ours.
#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error("LifeHistory's state 6, a wall that kills its neighbours, has no match in Life")]
    HistoryWall,
    #[error("a cell is in state {state}, and the states of {rule} run from 0 to {}", rule.states() - 1)]
    NotInRule { state: u16, rule: Rule },
    #[error(
        "a cell is in state {state}, and the file names no rule with that many: give one with --rule"
    )]
    NoRule { state: u16 },
}
