//! The backgrounds that a world can be drawn against.

use std::fmt;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

use super::{Colour, Hex, linear, luminance};

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
    BorshSerialize,
    BorshDeserialize,
)]
#[strum(serialize_all = "lowercase")]
pub enum Background {
    #[default]
    Night,
    Black,
    Dusk,
    Paper,
    /// A single uniform colour, chosen by the user.
    Own(Hex),
}

pub struct Backdrop {
    pub middle: Colour,
    pub rim: Colour,
    /// The colour of the sunlit part of the ground.
    pub floor: Colour,
    pub lines: Colour,
    pub line_opacity: f32,
}

impl Background {
    pub const NAMED: [Self; 4] = [Self::Night, Self::Black, Self::Dusk, Self::Paper];

    pub fn colours(self) -> Backdrop {
        let [middle, rim, floor] = match self {
            Self::Night => [[30, 35, 50], [7, 8, 13], [50, 56, 75]],
            Self::Black => [[0; 3], [0; 3], [30, 29, 31]],
            Self::Dusk => [[84, 58, 96], [20, 20, 48], [104, 72, 112]],
            Self::Paper => [[250, 248, 243], [222, 218, 210], [248, 245, 239]],
            Self::Own(Hex(colour)) => [colour; 3],
        };
        let is_light = luminance(linear(middle)) > 0.2;
        Backdrop {
            middle,
            rim,
            floor,
            lines: if is_light {
                [60, 60, 70]
            } else {
                [190, 205, 235]
            },
            line_opacity: if is_light { 0.5 } else { 0.16 },
        }
    }
}

impl fmt::Display for Background {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(colour) => colour.fmt(f),
            named => f.write_str(named.into()),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "a background is one of {}, or a hex colour such as 1e2332",
    Background::NAMED.map(<&str>::from).join(", ")
)]
pub struct BackgroundError;

impl FromStr for Background {
    type Err = BackgroundError;

    fn from_str(text: &str) -> Result<Self, BackgroundError> {
        let named = Self::NAMED
            .into_iter()
            .find(|named| named.to_string() == text);
        named
            .or(text.parse().ok().map(Self::Own))
            .ok_or(BackgroundError)
    }
}
