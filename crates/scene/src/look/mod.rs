//! How a world looks.

pub mod background;
pub mod colour;
pub mod cut;
pub mod palette;
pub mod state_colours;
pub mod style;
pub mod sun;
pub mod view;

use std::ops::RangeInclusive;

use borsh::{BorshDeserialize, BorshSerialize};
use life::{Cell, Dimensions, Rule, StateSet};
use serde::{Deserialize, Serialize};
use strum::{EnumString, IntoStaticStr, VariantArray};

use crate::{Background, Cut, Palette, StateFilter, Sun};

/// Every setting that affects how a world is drawn.
///
/// The default is what a link or a saved world means by leaving a field out, so it must never change. A new world
/// starts from `Style::usual_look` instead.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, BorshSerialize, BorshDeserialize,
)]
#[serde(default)]
pub struct Look {
    pub colouring: Colouring,
    pub palette: Palette,
    pub background: Background,
    pub flat_shading: bool,
    /// Whether to draw soft shadows and wider ambient occlusion, which cost far more.
    pub high_quality: bool,
    pub hides_walls: bool,
    pub hides_fading: bool,
    /// The only states that are drawn, under a cyclic rule or a table.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub states: Option<StateSet>,
    pub cut: Option<Cut>,
    pub auto_orbit: bool,
    /// Whether to stack a 2D world's past generations into a tower.
    pub tower: bool,
    /// Whether the camera follows the pattern as it moves.
    pub follow: bool,
    pub sun: Sun,
    /// How brightly live cells shine, in percent.
    pub glow: u8,
    pub ground: bool,
    /// Whether live cells are drawn as polished metal.
    pub metal: bool,
    /// The focal length in millimetres, as on a 35 mm camera.
    pub lens: u16,
    /// Whether to draw with no perspective, whatever the lens.
    pub isometric: bool,
    /// Whether the picture is path-traced while nothing moves.
    pub trace: bool,
    /// How far out of focus a traced picture's near and far parts are, in percent.
    pub blur: u8,
}

impl Default for Look {
    fn default() -> Self {
        Self {
            colouring: Colouring::default(),
            palette: Palette::default(),
            background: Background::default(),
            flat_shading: false,
            high_quality: false,
            hides_walls: false,
            hides_fading: false,
            states: None,
            cut: None,
            auto_orbit: false,
            tower: false,
            follow: false,
            sun: Sun::default(),
            glow: 0,
            ground: false,
            metal: false,
            lens: Self::USUAL_LENS,
            isometric: false,
            trace: false,
            blur: 0,
        }
    }
}

impl Look {
    pub const USUAL_LENS: u16 = 40;
    pub const LENSES: RangeInclusive<u16> = 14..=300;

    pub fn state_filter(&self) -> StateFilter {
        StateFilter {
            hides_fading: self.hides_fading,
            chosen: self.states,
        }
    }

    pub fn shows(&self, cell: Cell, rule: &Rule) -> bool {
        let is_shown = cell.state != 0 && self.state_filter().shown(rule).contains(cell.state);
        is_shown && Cut::region(self.cut).contains(cell.position)
    }

    /// Whether this look can hide any cells of a world under `rule`.
    pub fn hides_cells(&self, rule: &Rule) -> bool {
        let is_cut = self.cut.is_some() && rule.dimensions() == Dimensions::Three;
        let shown = self.state_filter().shown(rule);
        is_cut || (1..rule.states()).any(|state| !shown.contains(state as u8))
    }

    pub fn has_shadows(&self) -> bool {
        self.high_quality && !self.flat_shading
    }

    pub fn has_ground(&self) -> bool {
        self.ground && !self.flat_shading
    }

    pub fn is_traced(&self) -> bool {
        self.trace && !self.flat_shading
    }

    /// How brightly live cells shine, from 0 to 1.
    pub fn glow_share(&self) -> f32 {
        if self.flat_shading {
            0.0
        } else {
            f32::from(self.glow.min(100)) / 100.0
        }
    }

    /// How fast things shrink with distance: 1 through the usual lens, and 0 in an isometric view.
    pub fn perspective(&self) -> f32 {
        if self.isometric {
            return 0.0;
        }
        let lens = self.lens.clamp(*Self::LENSES.start(), *Self::LENSES.end());
        f32::from(Self::USUAL_LENS) / f32::from(lens)
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    VariantArray,
    IntoStaticStr,
    EnumString,
    BorshSerialize,
    BorshDeserialize,
)]
#[strum(serialize_all = "lowercase")]
pub enum Colouring {
    #[default]
    State,
    Position,
    Distance,
    /// Colours a cell by the number of generations that it has been alive.
    Age,
    /// Colours a cell by its live neighbours, as the rule counts them.
    Neighbours,
}
