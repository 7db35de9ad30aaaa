//! The colours of cells and backgrounds, which pictures and exported models share.

use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

/// sRGB.
pub type Colour = [u8; 3];

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Palette {
    #[default]
    Gold,
    Ember,
    Ice,
    Moss,
    Porcelain,
}

impl Palette {
    /// Alive, just dead, and about to vanish.
    pub fn colours(self) -> [Colour; 3] {
        match self {
            Self::Gold => [[255, 196, 48], [158, 160, 166], [72, 74, 82]],
            Self::Ember => [[255, 222, 130], [240, 96, 36], [92, 18, 44]],
            Self::Ice => [[226, 248, 255], [70, 170, 232], [26, 46, 122]],
            Self::Moss => [[208, 240, 96], [62, 160, 104], [26, 66, 74]],
            Self::Porcelain => [[250, 246, 238], [214, 150, 132], [110, 74, 92]],
        }
    }
}

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, VariantArray, IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub enum Background {
    #[default]
    Night,
    Black,
    Dusk,
    Paper,
}

pub struct Backdrop {
    pub middle: Colour,
    pub rim: Colour,
    pub lines: Colour,
    pub line_opacity: f32,
}

impl Background {
    pub fn colours(self) -> Backdrop {
        let dark = |middle, rim| Backdrop {
            middle,
            rim,
            lines: [190, 205, 235],
            line_opacity: 0.16,
        };
        match self {
            Self::Night => dark([30, 35, 50], [7, 8, 13]),
            Self::Black => dark([0; 3], [0; 3]),
            Self::Dusk => dark([84, 58, 96], [20, 20, 48]),
            Self::Paper => Backdrop {
                middle: [250, 248, 243],
                rim: [222, 218, 210],
                lines: [60, 60, 70],
                line_opacity: 0.5,
            },
        }
    }
}

/// From sRGB to light.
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
