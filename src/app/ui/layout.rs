//! Chooses a layout for the window's size.

use bevy_egui::egui::Vec2;

/// The least width at which the bars have room for every label.
pub const MIN_WIDE_WIDTH: f32 = 760.0;
const MIN_LANDSCAPE_WIDTH: f32 = 480.0;
const MIN_DESKTOP_HEIGHT: f32 = 500.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Layout {
    Desktop,
    /// A phone on its side, with the controls or the tools beside the world.
    PhoneLandscape,
    /// An upright phone, with the controls under the world.
    PhonePortrait,
}

impl Layout {
    pub fn for_size(size: Vec2) -> Self {
        if size.y < MIN_DESKTOP_HEIGHT && size.x >= MIN_LANDSCAPE_WIDTH {
            Self::PhoneLandscape
        } else if size.x < MIN_WIDE_WIDTH {
            Self::PhonePortrait
        } else {
            Self::Desktop
        }
    }

    /// Whether this is an upright phone's layout.
    pub fn is_narrow(self) -> bool {
        self == Self::PhonePortrait
    }

    /// Whether this is a phone's layout, either way up, which has large buttons and little room over the world.
    pub fn is_small(self) -> bool {
        self != Self::Desktop
    }
}
