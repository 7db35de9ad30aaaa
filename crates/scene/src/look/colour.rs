//! Colours as sRGB bytes, as linear light and as hex text.

use std::fmt;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSerialize};
use serde::{Deserialize, Serialize};

/// Red, green and blue in sRGB.
pub type Colour = [u8; 3];

/// A colour that is written as `ffc430`. Parsing also accepts a leading `#`, and three digits.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
#[serde(try_from = "String", into = "String")]
pub struct Hex(pub Colour);

#[derive(Debug, thiserror::Error)]
#[error("a colour is three or six hex digits, as in ffc430")]
pub struct HexError;

impl FromStr for Hex {
    type Err = HexError;

    fn from_str(text: &str) -> Result<Self, HexError> {
        let digits = text.trim().trim_start_matches('#').chars();
        let digits: Option<Vec<_>> = digits.map(|digit| digit.to_digit(16)).collect();
        let channels = match digits.as_deref() {
            Some(&[red, green, blue]) => [red, green, blue].map(|digit| digit * 17),
            Some(six @ &[_, _, _, _, _, _]) => [0, 2, 4].map(|at| six[at] * 16 + six[at + 1]),
            _ => return Err(HexError),
        };
        Ok(Self(channels.map(|channel| channel as u8)))
    }
}

impl fmt::Display for Hex {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [red, green, blue] = self.0;
        write!(f, "{red:02x}{green:02x}{blue:02x}")
    }
}

impl TryFrom<String> for Hex {
    type Error = HexError;

    fn try_from(text: String) -> Result<Self, HexError> {
        text.parse()
    }
}

impl From<Hex> for String {
    fn from(hex: Hex) -> Self {
        hex.to_string()
    }
}

/// The midpoint of two colours in sRGB, which is about how the eye would judge it.
pub fn between(one: Colour, other: Colour) -> Colour {
    std::array::from_fn(|channel| one[channel].midpoint(other[channel]))
}

/// Interpolates between two linear colours. `share` runs from 0 for `from` to 1 for `to`.
pub fn mixed(from: [f32; 3], to: [f32; 3], share: f32) -> [f32; 3] {
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * share)
}

/// The luminance of a linear colour, from 0 for black to 1 for white.
pub fn luminance([red, green, blue]: [f32; 3]) -> f32 {
    0.2126 * red + 0.7152 * green + 0.0722 * blue
}

/// Converts sRGB to linear light.
pub fn linear(colour: Colour) -> [f32; 3] {
    colour.map(|channel| match f32::from(channel) / 255.0 {
        dark @ ..=0.04045 => dark / 12.92,
        light => ((light + 0.055) / 1.055).powf(2.4),
    })
}

pub fn srgb(light: [f32; 3]) -> Colour {
    light.map(|channel| {
        let encoded = if channel <= 0.003_130_8 {
            channel * 12.92
        } else {
            1.055 * channel.powf(1.0 / 2.4) - 0.055
        };
        (encoded * 255.0).round() as u8
    })
}
