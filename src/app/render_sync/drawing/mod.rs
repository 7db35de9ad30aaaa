//! Decides what to draw in each frame: a quick picture while things move, and a fine one when they rest.

mod growth;
mod plan;
mod quality;
mod refinement;

use bevy::prelude::*;
pub use plan::{DeviceFailures, DeviceReplaced, DrawJob, Drawing};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(plan::plugin);
}
