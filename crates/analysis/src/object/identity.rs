//! What kind of thing a pattern is, in a value and in a sentence.

use life::{Dimensions, Position};
use serde::{Deserialize, Serialize};

use crate::object::Speed;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    StillLife,
    Oscillator,
    Spaceship,
    Gun,
    Puffer,
    Methuselah,
    Settles,
    Dies,
    Growing,
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Identity {
    pub kind: Kind,
    pub period: Option<u64>,
    pub shift: Option<Position>,
    /// The generation at which the pattern settles or dies, counted from where identification began.
    pub settles_at: Option<u64>,
}

impl Identity {
    pub fn of_kind(kind: Kind) -> Self {
        Self {
            kind,
            period: None,
            shift: None,
            settles_at: None,
        }
    }

    pub fn repeating(period: u64, shift: Position) -> Self {
        let kind = match (period, shift) {
            (1, [0, 0, 0]) => Kind::StillLife,
            (_, [0, 0, 0]) => Kind::Oscillator,
            _ => Kind::Spaceship,
        };
        Self {
            kind,
            period: Some(period),
            shift: Some(shift),
            settles_at: None,
        }
    }

    /// The identity of a gun, or of a puffer if `shift` is not zero.
    pub fn emitting(period: u64, shift: Position) -> Self {
        let moves = shift != [0; 3];
        Self {
            kind: if moves { Kind::Puffer } else { Kind::Gun },
            period: Some(period),
            shift: moves.then_some(shift),
            settles_at: None,
        }
    }

    pub fn in_words(&self, dimensions: Dimensions) -> String {
        let period = self.period.unwrap_or(0);
        let when = match self.settles_at.unwrap_or(0) {
            0 => "at once".to_owned(),
            1 => "after 1 generation".to_owned(),
            age => format!("after {age} generations"),
        };
        let motion = || describe_motion(period, self.shift.unwrap_or_default(), dimensions);
        match self.kind {
            Kind::StillLife => "A still life: it never changes.".to_owned(),
            Kind::Oscillator => format!("An oscillator with period {period}."),
            Kind::Spaceship => format!("A spaceship with {}.", motion()),
            Kind::Gun => format!("A gun with period {period}."),
            Kind::Puffer => format!("A puffer with {}.", motion()),
            Kind::Methuselah => format!("A methuselah: it settles {when}."),
            Kind::Settles => format!("It settles {when}."),
            Kind::Dies => format!("It dies {when}."),
            Kind::Growing => "It keeps growing.".to_owned(),
            Kind::Unknown => {
                "Unknown: it had not settled or shown a pattern of growth when the run ended."
                    .to_owned()
            }
        }
    }
}

/// Describes a motion, as in "period 4: c/4 diagonal, moving by (1, 1)".
fn describe_motion(period: u64, shift: Position, dimensions: Dimensions) -> String {
    let speed = Speed::of(period, shift);
    let steps = shift[..dimensions.axes()].iter().map(i64::to_string);
    let steps = steps.collect::<Vec<_>>().join(", ");
    format!("period {period}: {speed}, moving by ({steps})")
}
