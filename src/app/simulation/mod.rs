//! The simulation plugin. A fixed timestep sets the pace, and a session does the stepping on another thread.

pub mod lessons;
mod link;
pub mod objects;
mod playback;
mod rate_meter;
mod regrowth;
mod show_end;
mod worlds;

use bevy::prelude::*;
pub use link::{SessionEvent, Simulation, is_catching_up};
pub use playback::Playback;
pub use rate_meter::RateMeter;
pub use show_end::ShowEnd;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        link::plugin,
        playback::plugin,
        rate_meter::plugin,
        regrowth::plugin,
        show_end::plugin,
        worlds::plugin,
    ));
}
