//! The simulation plugin. A fixed timestep sets the pace, and a session does the stepping on another thread.

mod connection;
mod objects;
mod playback;
mod rate_meter;
mod show_end;
mod worlds;

use bevy::prelude::*;
pub use connection::{SessionEvent, Simulation, is_catching_up};
pub use objects::{CODE_LABEL, FoundObjects, Object, ObjectId};
pub use playback::Playback;
pub use rate_meter::RateMeter;
pub use show_end::ShowEnd;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        connection::plugin,
        objects::plugin,
        playback::plugin,
        rate_meter::plugin,
        show_end::plugin,
        worlds::plugin,
    ));
}
