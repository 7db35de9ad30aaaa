//! The direction of the sunlight.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

/// The sun's position. The sun turns with the camera, like a lamp beside a turntable, so no side of a world is always
/// dark.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
pub enum Sun {
    /// The backdrop's colour and the glow of the cells are the only light.
    Off,
    /// Degrees to the right of the camera, and above the ground.
    At(i16, i16),
}

impl Sun {
    pub const AROUND: RangeInclusive<i16> = -180..=180;
    pub const ABOVE: RangeInclusive<i16> = 5..=90;

    /// The angles around and above in degrees, clamped to their ranges whatever a file has said.
    fn degrees(self) -> Option<[i16; 2]> {
        let within =
            |degrees: i16, range: RangeInclusive<i16>| degrees.clamp(*range.start(), *range.end());
        match self {
            Self::Off => None,
            Self::At(around, above) => {
                Some([within(around, Self::AROUND), within(above, Self::ABOVE)])
            }
        }
    }

    /// The angles around and above in radians, or `None` if the sun is off.
    pub fn angles(self) -> Option<[f32; 2]> {
        Some(
            self.degrees()?
                .map(|degrees| f32::from(degrees).to_radians()),
        )
    }
}

impl Default for Sun {
    fn default() -> Self {
        Self::At(-70, 55)
    }
}

impl fmt::Display for Sun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.degrees() {
            None => f.write_str("off"),
            Some([around, above]) => write!(f, "{around}:{above}"),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "the sun is off, or at whole degrees around (-180 to 180) and above (5 to 90), as in -70,55"
)]
pub struct SunError;

impl FromStr for Sun {
    type Err = SunError;

    fn from_str(text: &str) -> Result<Self, SunError> {
        if text == "off" {
            return Ok(Self::Off);
        }
        let (around, above) = text.split_once([',', ':']).ok_or(SunError)?;
        let degrees = |text: &str, range: RangeInclusive<i16>| {
            let degrees = text.trim().parse().ok();
            degrees
                .filter(|degrees| range.contains(degrees))
                .ok_or(SunError)
        };
        Ok(Self::At(
            degrees(around, Self::AROUND)?,
            degrees(above, Self::ABOVE)?,
        ))
    }
}
