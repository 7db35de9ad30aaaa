//! How the panels suit the window's size.

use bevy_egui::egui::Vec2;

const MIN_WIDE_WIDTH: f32 = 760.0;
const MIN_ROOMY_HEIGHT: f32 = 500.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    Roomy,
    /// A phone on its side.
    Low,
    /// An upright phone, with the controls under the world.
    Narrow,
}

impl Layout {
    pub fn for_size(size: Vec2) -> Self {
        if size.x < MIN_WIDE_WIDTH {
            Self::Narrow
        } else if size.y < MIN_ROOMY_HEIGHT {
            Self::Low
        } else {
            Self::Roomy
        }
    }

    pub fn is_narrow(self) -> bool {
        self == Self::Narrow
    }

    /// Either way up, a phone has large buttons and little room over the world.
    pub fn is_small(self) -> bool {
        self != Self::Roomy
    }
}
