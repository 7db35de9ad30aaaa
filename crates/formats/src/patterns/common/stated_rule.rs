//! The rule that a pattern file states, and how the file's states map to that rule's.

use std::cell::Cell;

use life::{Dimensions, Edges, Family, Pattern, Rule, Topology, Totalistic, without_history};
use scene::{Draft, Options, Placement, SceneError, parse_rule};

use crate::text::Line;
use crate::{FormatError, NeededOption};

/// Returns the rule on a `#R` line, with or without a space. `#Rabbits` is a comment.
pub fn rule_on(line: Line) -> Option<Line> {
    let is_rule = |text: &&str| parse_rule(text, Some(Dimensions::Two)).is_ok();
    let labelled = line
        .after("#Rule")
        .map(|rest| rest.trim_start_matches([':', '=', ' ']));
    let text = labelled
        .filter(|text| is_rule(text) || (text.contains('/') && !text.contains(' ')))
        .or(line.after("#R").filter(is_rule))
        .or(line.tagged("#R").map(str::trim))?;
    (!text.is_empty()).then_some(Line { text, ..line })
}

/// The rule that a file states, and the rule that its cells will run under.
#[derive(Default)]
pub struct StatedRule {
    pub rule: Option<Rule>,
    pub topology: Option<Topology>,
    /// The rule that the user chose, or else the file's rule.
    pub effective: Option<Rule>,
    /// Whether the rule is one of Golly's History rules, in which odd states are live cells and even ones are marks.
    pub is_history: bool,
    /// Whether `translate` has met one of History's marks, and left it out.
    pub has_dropped_marks: Cell<bool>,
}

impl StatedRule {
    /// Parses the rule in a file whose format has `dimensions`. A flat pattern may also be given a 3D rule.
    pub fn parse(
        stated: Option<Line>,
        dimensions: Dimensions,
        options: &Options,
    ) -> Result<Self, FormatError> {
        let search_path = &options.search_path;
        let own = stated.map(|line| {
            let own = search_path.rule_and_grid(line.text, Some(dimensions));
            own.or_else(|error| match line.text.parse::<Rule>() {
                Ok(rule) if rule.dimensions() == Dimensions::Three => Ok((rule, None)),
                _ => Err(error),
            })
        });
        let dimensions = match (dimensions, &own) {
            (Dimensions::Three, _) => dimensions,
            (_, Some(Ok((own, _)))) => options.dimensions_of_flat(Some(*own)),
            _ => options.dimensions_of_flat(None),
        };
        let asked = options
            .rule
            .as_deref()
            .map(|text| search_path.rule_and_grid(text, Some(dimensions)))
            .transpose()?
            .map(|(rule, _)| rule);
        let has_history = |text: &str| text.split(':').next().and_then(without_history).is_some();
        let unstated = Self {
            effective: asked,
            is_history: options.rule.as_deref().is_some_and(has_history),
            ..Self::default()
        };
        let Some((line, own)) = stated.zip(own) else {
            return Ok(unstated);
        };
        match own {
            Ok((rule, topology)) => Ok(Self {
                rule: Some(rule),
                topology: topology.map(|grid| grid_in_golly(&rule, grid)),
                effective: asked.or(Some(rule)),
                is_history: has_history(line.text) && rule.states() == 2,
                ..Self::default()
            }),
            Err(_) if asked.is_some() => Ok(unstated),
            Err(SceneError::MissingTable { file, places, .. }) => Err(FormatError::MissingTable {
                line: line.number,
                file,
                places,
            }),
            Err(error) => Err(line.error(error)),
        }
    }

    /// Switches to a rule with all seven of History's states, for a pattern that has boundary cells.
    pub fn with_whole_history(self, stated: Option<Line>) -> Self {
        let name = stated.and_then(|line| line.text.split(':').next());
        let rule = self.rule.filter(|_| self.rule == self.effective);
        match rule
            .zip(name)
            .and_then(|(rule, name)| rule.with_history(name))
        {
            Some(rule) => Self {
                rule: Some(rule),
                effective: Some(rule),
                is_history: false,
                ..self
            },
            None => self,
        }
    }

    /// Returns a rule that accepts every state, for cells that are checked against their real rule later.
    pub fn any_state() -> Self {
        Self {
            effective: Some(Totalistic::LIFE.with_states(256).into()),
            ..Self::default()
        }
    }

    /// Builds the draft of a 2D world with this rule and grid, and adds a notice of any dropped marks.
    pub fn draft(&self, pattern: Pattern, placement: Placement, mut notices: Vec<String>) -> Draft {
        notices.extend(self.dropped_marks_notice());
        let draft = Draft::of_pattern(pattern, Some(Dimensions::Two), placement);
        Draft {
            rule: self.rule,
            topology: self.topology,
            has_fixed_size: true,
            notices,
            ..draft
        }
    }

    /// Returns a notice if History's marks were left out. Call this after the cells have been read.
    pub fn dropped_marks_notice(&self) -> Option<String> {
        let notice = "Its History marks are left out, and only its live cells are kept.";
        self.has_dropped_marks.get().then(|| notice.to_owned())
    }

    pub fn states(&self) -> u16 {
        self.effective.map_or(2, |rule| rule.states())
    }

    /// Maps a state in the file to a state of the effective rule.
    #[inline]
    pub fn translate(&self, state: u16) -> Result<u8, StateError> {
        match state {
            6 if self.is_history => Err(StateError::HistoryWall),
            2.. if self.is_history => {
                self.has_dropped_marks.set(true);
                Ok(state as u8 % 2)
            }
            _ if state < self.states() => Ok(state as u8),
            _ => Err(match self.effective {
                Some(rule) => StateError::NotInRule { state, rule },
                None => StateError::NoRule { state },
            }),
        }
    }

    /// Refuses a bounded world with birth on 0 that Golly would run differently. Golly stores some generations of such
    /// a rule inverted, and treats dead edges its own way. The programs agree only in even generations of a rule whose
    /// background alternates, with no dead edges.
    pub fn check_golly_birth_on_zero(
        &self,
        generation: u64,
        options: &Options,
    ) -> Result<(), FormatError> {
        let is_bounded = self.topology.is_some_and(Topology::is_bounded)
            || options.size.is_some()
            || options.edges.is_some_and(|edges| edges != Edges::Infinite);
        let is_inverted = |rule: &Rule| rule.fills_empty_space() && rule.allows_infinite_world();
        let Some(rule) = self
            .rule
            .filter(is_inverted)
            .filter(|_| is_bounded && options.rule.is_none())
        else {
            return Ok(());
        };
        let has_dead_edges = self
            .topology
            .is_some_and(|grid| grid.edges() == Edges::Dead);
        if rule.alternates(Topology::infinite(Dimensions::Two))
            && generation.is_multiple_of(2)
            && !has_dead_edges
        {
            return Ok(());
        }
        Err(FormatError::new(format!(
            "in the rule {rule}, Golly stores this pattern with birth on 0 neighbours inverted, \
             which Lifecube does not support in a bounded world"
        )))
    }
}

/// Returns the grid as Golly opens it, with each side at least twice a range rule's range.
pub fn grid_in_golly(rule: &Rule, grid: Topology) -> Topology {
    match rule.family() {
        Family::Range(rule) if grid.is_bounded() && grid.twist().is_none() => {
            let sides = grid
                .sides()
                .map(|side| side.max(2 * u32::from(rule.reach())));
            Topology::new(Dimensions::Two, sides, grid.edges())
        }
        _ => grid,
    }
}

/// An error for a state in a file that the rule does not have.
#[derive(Debug, thiserror::Error)]
pub enum StateError {
    #[error(
        "History's state 6, a wall that kills its neighbours, has no match in a two-state rule"
    )]
    HistoryWall,
    #[error("a cell is in state {state}, and the states of {rule} run from 0 to {}", rule.states() - 1)]
    NotInRule { state: u16, rule: Rule },
    #[error("a cell is in state {state}, and the file names no rule with that many states")]
    NoRule { state: u16 },
}

impl From<StateError> for FormatError {
    fn from(error: StateError) -> Self {
        match error {
            StateError::NoRule { .. } => Self::needing(NeededOption::Rule, error),
            _ => Self::new(error),
        }
    }
}
