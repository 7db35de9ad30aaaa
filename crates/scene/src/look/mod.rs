//! How a world looks. `fields.rs` has the table of a look's fields.

mod background;
mod cell_colours;
mod colour;
mod cut;
mod fields;
mod link_words;
mod named_look;
mod palette;
mod state_colours;
mod sun;
mod view;

use std::ops::RangeInclusive;

pub use background::Background;
use borsh::{BorshDeserialize, BorshSerialize};
pub use cell_colours::{CellColours, stage};
pub(crate) use colour::luminance;
pub use colour::{Colour, Hex, linear, mixed, srgb};
pub use cut::{Cut, StateFilter};
pub use fields::{Look, Style};
use life::{Cell, Dimensions, Rule};
pub use named_look::NamedLook;
pub use palette::{Palette, fade_fraction};
use serde::{Deserialize, Serialize};
pub use state_colours::state_colour;
use strum::{EnumString, IntoStaticStr, VariantArray};
pub use sun::Sun;
pub use view::{Pose, View};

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

    /// The same look with no cell hidden.
    pub fn showing_all(self) -> Self {
        Self {
            cut: None,
            states: None,
            hides_fading: false,
            ..self
        }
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

/// The form that a 3D world's cells are drawn and exported in.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    VariantArray,
    IntoStaticStr,
    EnumString,
    BorshSerialize,
    BorshDeserialize,
)]
#[strum(serialize_all = "lowercase")]
pub enum Shape {
    #[default]
    Cubes,
    Spheres,
    /// One smooth surface around all the cells.
    Smooth,
}

impl Shape {
    pub fn is_cubes(&self) -> bool {
        *self == Self::Cubes
    }
}
