//! `--add`: puts patterns together, each with an offset, a turn and a phase.

use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, ensure};

use super::output::UsageError;
use super::source::{read_piece, universe_of};
use crate::editor::tools::{Stamp, Turn};
use crate::life::{
    Axis, Cell, Dimensions, Limits, MAX_COORDINATE, Pattern, Position, Rule, Topology, Universe,
    subtract,
};
use crate::scene::{Draft, Options, Placement, Scene, Story};

const MAX_PHASE: u64 = 100_000;

#[derive(Clone, Debug, Default)]
pub struct Addition {
    source: String,
    /// Where the lowest corner of its box goes, once it has been stepped and turned.
    corner: Position,
    turns: Vec<Turn>,
    phase: u64,
}

impl FromStr for Addition {
    type Err = UsageError;

    /// Settings are taken from the end, so that a file's name may have spaces.
    fn from_str(text: &str) -> Result<Self, UsageError> {
        let mut addition = Self::default();
        let text = text.trim().replace(", ", ",");
        let mut rest = text.as_str();
        while let Some((before, word)) = rest.rsplit_once(' ')
            && let Some((key, value)) = word.split_once('=')
        {
            match key {
                "at" => addition.corner = parse_corner(value)?,
                "turn" => {
                    let turns = value.split(',').map(parse_turn);
                    addition.turns = turns.collect::<Result<_, _>>()?;
                }
                "phase" => addition.phase = parse_phase(value)?,
                _ => {
                    return Err(UsageError::new(format!(
                        "{key:?} is not a setting: there are at, turn and phase"
                    )));
                }
            }
            rest = before.trim_end();
        }
        let is_setting = |word: &&str| ["at", "turn", "phase"].contains(word);
        if let Some(key) = rest.split([' ', ':']).skip(1).find(is_setting)
            && !Path::new(rest).exists()
        {
            return Err(UsageError::new(format!(
                "write {key}= and its value with no spaces, as in at=10,-4 turn=z phase=2"
            )));
        }
        addition.source = rest.to_owned();
        Ok(addition)
    }
}

fn parse_corner(text: &str) -> Result<Position, UsageError> {
    let is_near = |place: &i64| place.unsigned_abs() <= MAX_COORDINATE as u64;
    let places = text.split(',').map(|it| it.parse().ok().filter(is_near));
    match places.collect::<Option<Vec<i64>>>().as_deref() {
        Some(&[x, y]) => Ok([x, y, 0]),
        Some(&[x, y, z]) => Ok([x, y, z]),
        _ => Err(UsageError::new(
            "a place is two or three whole numbers up to 10^18, as in at=10,-4",
        )),
    }
}

fn parse_turn(text: &str) -> Result<Turn, UsageError> {
    let flipped = text.strip_prefix("flip-");
    let axis = match flipped.unwrap_or(text) {
        "x" => Axis::X,
        "y" => Axis::Y,
        "z" => Axis::Z,
        _ => {
            return Err(UsageError::new(
                "a turn is x, y or z for a quarter turn about that axis, or flip-x, flip-y or flip-z",
            ));
        }
    };
    Ok(match flipped {
        Some(_) => Turn::Flip(axis),
        None => Turn::Rotate(axis),
    })
}

fn parse_phase(text: &str) -> Result<u64, UsageError> {
    let phase = text.parse().ok().filter(|&phase| phase <= MAX_PHASE);
    phase.ok_or_else(|| UsageError::new(format!("a phase is from 0 to {MAX_PHASE} generations")))
}

impl Addition {
    /// Its cells in their place, and the rule that they were stepped under.
    fn placed(&self, rule: Option<Rule>, options: &Options) -> anyhow::Result<(Vec<Cell>, Rule)> {
        let piece = read_piece(&self.source, rule, options)?;
        let rule = rule.unwrap_or(*piece.rule());
        let dimensions = rule.dimensions();
        let leaves_plane = |turn: &Turn| matches!(turn, Turn::Rotate(Axis::X | Axis::Y));
        ensure!(
            dimensions == Dimensions::Three
                || (self.corner[Axis::Z] == 0 && !self.turns.iter().any(leaves_plane)),
            "a 2D pattern stays in its plane: it has no z, and turns only about z"
        );
        let mut pattern = piece.pattern()?;
        if self.phase > 0 {
            let mut alone = Universe::new(rule, Topology::infinite(dimensions), Limits::default())?;
            alone.insert(&pattern)?;
            alone.advance(self.phase)?;
            pattern = alone.pattern()?;
        }
        let mut stamp = Stamp::new(&pattern, dimensions)?;
        for &turn in &self.turns {
            stamp.turn(turn);
        }
        let place = subtract(self.corner, stamp.bounds_at([0; 3]).min);
        Ok((stamp.cells_at(place).collect(), rule))
    }
}

/// With no rule given, all take that of the first.
fn combined(
    additions: &[Addition],
    mut rule: Option<Rule>,
    options: &Options,
) -> anyhow::Result<(Pattern, Option<Rule>)> {
    let mut cells = Vec::new();
    for addition in additions {
        let placed = addition.placed(rule, options);
        let (more, used) = placed.with_context(|| format!("cannot add {:?}", addition.source))?;
        cells.extend(more);
        rule = Some(used);
    }
    Ok((Pattern::from_cells(cells)?, rule))
}

/// A world of nothing else, which is infinite unless the options bound it.
pub fn alone(additions: &[Addition], options: &Options) -> anyhow::Result<Story> {
    let (pattern, rule) = combined(additions, None, options)?;
    let dimensions = rule.map(|rule| rule.dimensions());
    let draft = Draft {
        title: "Combined patterns".to_owned(),
        rule,
        topology: dimensions.map(Topology::infinite),
        ..Draft::of_pattern(pattern, dimensions, Placement::Fixed)
    };
    Ok(draft.complete(options)?)
}

pub fn onto(base: Story, additions: &[Addition], options: &Options) -> anyhow::Result<Story> {
    if additions.is_empty() {
        return Ok(base);
    }
    let mut universe = universe_of(base.clone())?;
    let (pattern, _) = combined(additions, Some(*universe.rule()), options)?;
    universe.insert(&pattern).context("cannot add a pattern")?;
    Ok(Story {
        annotation: base.annotation,
        view: base.view,
        notices: base.notices,
        ..Story::new(base.title, Scene::capture(&universe)?)
    })
}
