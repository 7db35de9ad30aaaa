//! A style is part of a look. Named looks, presets, flags and the user's own choices are styles laid over each other.

use borsh::{BorshDeserialize, BorshSerialize};
use life::StateSet;
use serde::{Deserialize, Serialize};
use strum::{IntoStaticStr, VariantArray};

use crate::{Background, Colouring, Look, Palette, Sun};

/// A look in which every field is optional. A style has no cut and does not follow the cells, since those settings
/// belong to one world.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    BorshSerialize,
    BorshDeserialize,
)]
#[serde(default, deny_unknown_fields)]
pub struct Style {
    pub colouring: Option<Colouring>,
    pub palette: Option<Palette>,
    pub background: Option<Background>,
    pub shadows: Option<bool>,
    pub sun: Option<Sun>,
    pub glow: Option<u8>,
    pub ground: Option<bool>,
    pub metal: Option<bool>,
    pub flat_shading: Option<bool>,
    pub hides_walls: Option<bool>,
    pub hides_fading: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<StateSet>,
    pub auto_orbit: Option<bool>,
    pub tower: Option<bool>,
    pub lens: Option<u16>,
    pub isometric: Option<bool>,
    pub trace: Option<bool>,
    pub blur: Option<u8>,
}

impl Style {
    /// The look of a world that brings none of its own.
    pub fn usual_look() -> Look {
        NamedLook::Classic.style().over(Look::default())
    }

    pub fn over(self, look: Look) -> Look {
        Look {
            colouring: self.colouring.unwrap_or(look.colouring),
            palette: self.palette.unwrap_or(look.palette),
            background: self.background.unwrap_or(look.background),
            high_quality: self.shadows.unwrap_or(look.high_quality),
            sun: self.sun.unwrap_or(look.sun),
            glow: self.glow.unwrap_or(look.glow),
            ground: self.ground.unwrap_or(look.ground),
            metal: self.metal.unwrap_or(look.metal),
            flat_shading: self.flat_shading.unwrap_or(look.flat_shading),
            hides_walls: self.hides_walls.unwrap_or(look.hides_walls),
            hides_fading: self.hides_fading.unwrap_or(look.hides_fading),
            states: self.states.or(look.states),
            auto_orbit: self.auto_orbit.unwrap_or(look.auto_orbit),
            tower: self.tower.unwrap_or(look.tower),
            lens: self.lens.unwrap_or(look.lens),
            isometric: self.isometric.unwrap_or(look.isometric),
            trace: self.trace.unwrap_or(look.trace),
            blur: self.blur.unwrap_or(look.blur),
            ..look
        }
    }

    /// Takes each field from this style, or from `under` where this style has none.
    pub fn or(self, under: Self) -> Self {
        Self {
            colouring: self.colouring.or(under.colouring),
            palette: self.palette.or(under.palette),
            background: self.background.or(under.background),
            shadows: self.shadows.or(under.shadows),
            sun: self.sun.or(under.sun),
            glow: self.glow.or(under.glow),
            ground: self.ground.or(under.ground),
            metal: self.metal.or(under.metal),
            flat_shading: self.flat_shading.or(under.flat_shading),
            hides_walls: self.hides_walls.or(under.hides_walls),
            hides_fading: self.hides_fading.or(under.hides_fading),
            states: self.states.or(under.states),
            auto_orbit: self.auto_orbit.or(under.auto_orbit),
            tower: self.tower.or(under.tower),
            lens: self.lens.or(under.lens),
            isometric: self.isometric.or(under.isometric),
            trace: self.trace.or(under.trace),
            blur: self.blur.or(under.blur),
        }
    }

    pub fn of_changes(before: Look, after: Look) -> Self {
        fn changed<T: PartialEq>(before: T, after: T) -> Option<T> {
            (before != after).then_some(after)
        }
        Self {
            colouring: changed(before.colouring, after.colouring),
            palette: changed(before.palette, after.palette),
            background: changed(before.background, after.background),
            shadows: changed(before.high_quality, after.high_quality),
            sun: changed(before.sun, after.sun),
            glow: changed(before.glow, after.glow),
            ground: changed(before.ground, after.ground),
            metal: changed(before.metal, after.metal),
            flat_shading: changed(before.flat_shading, after.flat_shading),
            hides_walls: changed(before.hides_walls, after.hides_walls),
            hides_fading: changed(before.hides_fading, after.hides_fading),
            // The chosen states are not carried over, because the next world's states mean something else.
            states: None,
            auto_orbit: changed(before.auto_orbit, after.auto_orbit),
            tower: changed(before.tower, after.tower),
            lens: changed(before.lens, after.lens),
            isometric: changed(before.isometric, after.isometric),
            trace: changed(before.trace, after.trace),
            blur: changed(before.blur, after.blur),
        }
    }

    /// The part that a named look sets, and that the settings keep.
    pub fn colours_and_light(self) -> Self {
        Self {
            colouring: self.colouring,
            palette: self.palette,
            background: self.background,
            shadows: self.shadows,
            sun: self.sun,
            glow: self.glow,
            ground: self.ground,
            metal: self.metal,
            ..Self::default()
        }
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
