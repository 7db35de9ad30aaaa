//! `--time-frames`: holds the world still, orbits it, reports the median frame, and quits.

use std::io::Write;
use std::time::Duration;

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;

use crate::app::camera::Rig;
use crate::app::simulation::Simulation;

/// These compile shaders and upload the picture.
const WARM_UP_FRAMES: usize = 8;

pub(super) fn add_to(app: &mut App, frames: u16) {
    let time_frame = move |mut simulation: ResMut<Simulation>,
                           mut rig: ResMut<Rig>,
                           time: Res<Time<Real>>,
                           adapter: Res<RenderAdapterInfo>,
                           mut times: Local<Vec<Duration>>,
                           mut exit: MessageWriter<AppExit>| {
        (simulation.is_playing, rig.look.auto_orbit) = (false, true);
        times.push(time.delta());
        if times.len() == WARM_UP_FRAMES + usize::from(frames) {
            let timed = &mut times[WARM_UP_FRAMES..];
            timed.sort();
            let milliseconds = timed[timed.len() / 2].as_secs_f64() * 1e3;
            // Nobody is listening to a closed pipe.
            let _ = writeln!(std::io::stdout(), "{milliseconds:.1} ms a frame on {}", adapter.name);
            exit.write(AppExit::Success);
        }
    };
    app.add_systems(Update, time_frame);
}
