//! The camera and the look: an orbit around a focus in 3D, and a view from above in 2D.

mod gestures;
mod home;
mod look;
mod orbit;
mod rig;
mod viewpoint;

use bevy::prelude::*;
pub use look::{ChosenStyle, CurrentLook};
pub use viewpoint::{CurrentShot, Viewport};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((look::plugin, orbit::plugin, viewpoint::plugin, rig::plugin));
}
