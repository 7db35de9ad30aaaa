//! The colours of cells, which pictures and exported models share.

use std::fmt;
use std::str::FromStr;

use borsh::{BorshDeserialize, BorshSerialize};
use life::ALIVE;
use serde::{Deserialize, Serialize};

use super::colour::{Colour, Hex, between, linear, mixed};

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
pub enum Palette {
    #[default]
    Gold,
    Ember,
    Ice,
    Moss,
    Porcelain,
    Neon,
    /// Light yellow to dark blue, which people with any kind of colour blindness can tell apart.
    Beacon,
    Own(Hex, Hex, Hex),
}

impl Palette {
    pub const NAMED: [Self; 7] = [
        Self::Gold,
        Self::Ember,
        Self::Ice,
        Self::Moss,
        Self::Porcelain,
        Self::Neon,
        Self::Beacon,
    ];

    pub fn own([alive, young, old]: [Colour; 3]) -> Self {
        Self::Own(Hex(alive), Hex(young), Hex(old))
    }

    /// The colours of a live cell, one that has just died, and one that is about to vanish.
    pub fn colours(self) -> [Colour; 3] {
        match self {
            Self::Gold => [[255, 196, 48], [158, 160, 166], [72, 74, 82]],
            Self::Ember => [[255, 222, 130], [240, 96, 36], [92, 18, 44]],
            Self::Ice => [[226, 248, 255], [70, 170, 232], [26, 46, 122]],
            Self::Moss => [[208, 240, 96], [62, 160, 104], [26, 66, 74]],
            Self::Porcelain => [[250, 246, 238], [214, 150, 132], [110, 74, 92]],
            Self::Neon => [[70, 240, 240], [226, 56, 186], [52, 24, 118]],
            Self::Beacon => [[255, 230, 110], [44, 108, 208], [24, 48, 112]],
            Self::Own(alive, young, old) => [alive.0, young.0, old.0],
        }
    }

    /// The linear colour of a live or a fading cell, under a rule with this many `states`.
    pub fn linear_colour(self, state: u8, states: u16) -> [f32; 3] {
        let [alive, young, old] = self.colours().map(linear);
        match state {
            ALIVE => alive,
            _ => mixed(young, old, fade_fraction(state, states).sqrt()),
        }
    }

    /// The gradient for live cells when they are coloured by anything other than their state.
    pub fn ramp(self) -> [Colour; 4] {
        let [alive, young, old] = self.colours();
        match self {
            Self::Gold => [
                [255, 229, 97],
                [249, 89, 97],
                [170, 69, 225],
                [48, 179, 255],
            ],
            Self::Ember => [alive, [255, 140, 36], [208, 44, 40], [96, 20, 62]],
            Self::Ice => [alive, [108, 214, 240], [48, 122, 226], [62, 50, 168]],
            Self::Moss => [
                [236, 246, 130],
                [112, 202, 92],
                [28, 142, 122],
                [24, 72, 104],
            ],
            Self::Porcelain => [alive, [244, 200, 168], [214, 122, 112], [112, 68, 104]],
            Self::Neon => [alive, [84, 116, 255], [232, 56, 196], [255, 158, 72]],
            Self::Beacon => [alive, [196, 176, 124], [92, 126, 186], [30, 62, 148]],
            Self::Own(..) => [alive, between(alive, young), young, old],
        }
    }
}

/// How far a cell has faded, from 0 when it has just died to 1 when it is about to vanish.
pub fn fade_fraction(state: u8, states: u16) -> f32 {
    (f32::from(state) - 2.0) / (f32::from(states) - 3.0).max(1.0)
}

impl fmt::Display for Palette {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(alive, young, old) => write!(f, "{alive}-{young}-{old}"),
            named => f.write_str(named.into()),
        }
    }
}

#[derive(Debug, thiserror::Error)]
#[error(
    "a palette is one of {}, or up to three hex colours for live, fading and faded cells, as in ffc430,9ea0a6,484a52",
    Palette::NAMED.map(<&str>::from).join(", ")
)]
pub struct PaletteError;

impl FromStr for Palette {
    type Err = PaletteError;

    fn from_str(text: &str) -> Result<Self, PaletteError> {
        if let Some(&named) = Self::NAMED.iter().find(|named| named.to_string() == text) {
            return Ok(named);
        }
        let colours: Result<Vec<Hex>, _> = text.split([',', '-']).map(str::parse).collect();
        let [_, young, old] = Self::Gold.colours();
        match colours.as_deref() {
            Ok(&[alive]) => Ok(Self::own([alive.0, young, old])),
            Ok(&[alive, young]) => Ok(Self::own([alive.0, young.0, between(young.0, [0; 3])])),
            Ok(&[alive, young, old]) => Ok(Self::Own(alive, young, old)),
            _ => Err(PaletteError),
        }
    }
}
