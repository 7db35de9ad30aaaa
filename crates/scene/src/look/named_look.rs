//! The named looks, each of which is a style that sets the colours and the light together.

use serde::Deserialize;
use strum::{IntoStaticStr, VariantArray};

use super::{Background, Colouring, Look, Palette, Style, Sun};

impl Style {
    /// The look of a world that brings none of its own.
    pub fn usual_look() -> Look {
        NamedLook::Classic.style().over(Look::default())
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, VariantArray, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum NamedLook {
    Classic,
    Studio,
    Gilded,
    Ember,
    Frost,
    Neon,
    ColourBlind,
}

impl NamedLook {
    pub fn style(self) -> Style {
        let lit = |palette, background, glow| Style {
            colouring: Some(Colouring::State),
            palette: Some(palette),
            background: Some(background),
            shadows: Some(true),
            sun: Some(Sun::default()),
            glow: Some(glow),
            ground: Some(true),
            metal: Some(false),
            flat_shading: Some(false),
            ..Style::default()
        };
        match self {
            Self::Classic => Style {
                shadows: Some(false),
                ..lit(Palette::Gold, Background::Night, 25)
            },
            Self::Studio => Style {
                colouring: Some(Colouring::Neighbours),
                ..lit(Palette::Porcelain, Background::Paper, 0)
            },
            Self::Gilded => Style {
                metal: Some(true),
                ..lit(Palette::Gold, Background::Black, 15)
            },
            Self::Ember => Style {
                sun: Some(Sun::At(-80, 35)),
                ..lit(Palette::Ember, Background::Black, 55)
            },
            Self::Frost => Style {
                colouring: Some(Colouring::Age),
                ..lit(Palette::Ice, Background::Night, 25)
            },
            Self::Neon => lit(Palette::Neon, Background::Dusk, 50),
            Self::ColourBlind => Style {
                shadows: Some(false),
                ..lit(Palette::Beacon, Background::Night, 0)
            },
        }
    }
}
