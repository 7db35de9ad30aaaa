//! The value of an `--add` flag: a pattern's name, and how it is stepped, turned and placed.

use std::path::Path;
use std::str::FromStr;

use anyhow::ensure;
use life::{
    Axis, Cell, Dimensions, Limits, MAX_COORDINATE, Orientation, Position, Topology, Universe,
    subtract,
};
use scene::Story;
use session::editor::tools::Stamp;

use crate::cli::output::{self, UsageError};
use crate::cli::source::pattern_of;

const MAX_PHASE: u64 = 100_000;

#[derive(Clone, Debug, Default)]
pub struct Addition {
    pub(super) source: String,
    /// Where the lowest corner of the pattern's bounding box goes, after stepping and turning.
    corner: Position,
    turns: Vec<Orientation>,
    phase: u64,
}

/// An added pattern's cells, in world coordinates.
pub(super) struct Placed {
    pub cells: Vec<Cell>,
    /// The generation that the pattern was stepped to.
    pub generation: u64,
    /// Under birth on 0, whether the pattern's cells are the empty ones of a live background.
    pub is_inverted: bool,
}

impl FromStr for Addition {
    type Err = UsageError;

    /// Parses `NAME key=value...`. Settings are taken from the end, so that a file's name may have spaces and commas.
    fn from_str(text: &str) -> Result<Self, UsageError> {
        let mut addition = Self::default();
        let mut rest = text.trim();
        let mut keys = Vec::new();
        while !Path::new(rest).exists()
            && let Some((before, value)) = rest.rsplit_once('=')
            && let Some((before, key)) = before.rsplit_once(' ')
            && let value = &value.replace(", ", ",")
            && !value.contains(' ')
        {
            if keys.contains(&key) {
                return Err(UsageError::new(format!("{key}= is given twice")));
            }
            keys.push(key);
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

fn parse_turn(text: &str) -> Result<Orientation, UsageError> {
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
        Some(_) => Orientation::reflection(axis),
        None => Orientation::quarter_turn(axis),
    })
}

fn parse_phase(text: &str) -> Result<u64, UsageError> {
    let phase = text.parse().ok().filter(|&phase| phase <= MAX_PHASE);
    phase.ok_or_else(|| UsageError::new(format!("a phase is from 0 to {MAX_PHASE} generations")))
}

impl Addition {
    /// Steps, turns and places the pattern of `story`, which must already be under the world's rule.
    pub(super) fn placed(&self, story: Story) -> anyhow::Result<Placed> {
        let rule = story.rule();
        let dimensions = rule.dimensions();
        ensure!(
            dimensions == Dimensions::Three
                || (self.corner[Axis::Z] == 0 && self.turns.iter().all(Orientation::keeps_plane)),
            "a 2D pattern stays in its plane: it has no z, and turns only about z"
        );
        let mut topology = story.topology();
        // A bounded world never stores its cells inverted, so they count as generation 0.
        let mut generation = if topology.is_bounded() {
            0
        } else {
            story.generation
        };
        let mut pattern = pattern_of(story)?;
        if self.phase > 0 {
            topology = Topology::infinite(dimensions);
            let mut alone = Universe::new(rule, topology, Limits::default())?;
            alone.insert(&pattern)?;
            alone.set_generation(generation % 2);
            alone.advance(self.phase)?;
            pattern = alone.pattern()?;
            generation = alone.generation();
        }
        let mut stamp = Stamp::new(&pattern, dimensions)?;
        for &turn in &self.turns {
            stamp.turn(turn);
        }
        let own_corner = pattern.bounds().map_or([0; 3], |bounds| bounds.min);
        if self.turns.is_empty() && !rule.allows_shift(subtract(self.corner, own_corner)) {
            output::notices(&[format!(
                "At that place the triangles of {:?} point the other way, so it is another pattern. \
                 Move it by one cell to keep it as it is.",
                self.source
            )]);
        }
        let place = subtract(self.corner, stamp.bounds_at([0; 3]).min);
        Ok(Placed {
            cells: stamp.cells_at(place).collect(),
            generation,
            is_inverted: rule.is_inverted(topology, generation),
        })
    }
}
