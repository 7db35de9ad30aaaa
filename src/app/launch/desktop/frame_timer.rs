//! `--time-frames`: holds the world still, orbits it, reports the median frame, and quits.

use std::io::Write;
use std::time::{Duration, Instant};

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;
use bevy::window::RequestRedraw;
use render::{OffscreenRenderer, Shot, pose_for_box, usual_angles};
use scene::{Pose, Style};
use session::Snapshot;
use session::gpu::find_adapter;

use crate::app::action::{Dispatch, LookAction, PlaybackAction};
use crate::app::camera::CurrentLook;
use crate::app::platform;
use crate::app::render_sync::DrawPlan;

/// The first frames compile shaders and upload the picture, so they are not timed.
const WARM_UP_FRAMES: usize = 8;

pub(super) fn add_to(app: &mut App, frames: u16) {
    let time_frame = move |look: Res<CurrentLook>,
                           time: Res<Time<Real>>,
                           adapter: Res<RenderAdapterInfo>,
                           mut times: Local<Vec<Duration>>,
                           mut commands: Commands| {
        // A 2D world does not orbit, and would otherwise let the app sleep.
        commands.write_message(RequestRedraw);
        commands.dispatch(PlaybackAction::Pause);
        if !look.0.auto_orbit {
            commands.dispatch(LookAction::ToggleAutoOrbit);
        }
        times.push(time.delta());
        if times.len() == WARM_UP_FRAMES + usize::from(frames) {
            report(&mut times, &adapter.name);
            commands.write_message(AppExit::Success);
        }
    };
    app.world_mut().resource_mut::<DrawPlan>().is_timed = true;
    app.add_systems(Update, time_frame);
}

/// Times frames on a GPU with no display, drawing the world alone at the window's size.
pub(super) fn time_off_screen(snapshot: &Snapshot, frames: u16) -> anyhow::Result<()> {
    let picture = &snapshot.picture;
    let size = platform::window().size();
    anyhow::ensure!(
        !picture.is_flat(),
        "with no display, --time-frames takes only 3D worlds"
    );
    let mut renderer = OffscreenRenderer::without_window(default())?;
    let look = Style::usual_look();
    let home = pose_for_box(picture.stage(), false, usual_angles(look, None), look, size);
    let time_frame = |frame: usize| {
        let pose = Pose {
            yaw: home.yaw + frame as f32 / 100.0,
            ..home
        };
        let began = Instant::now();
        renderer.draw_unread(
            picture,
            &Shot {
                is_final: false,
                is_supersampled: false,
                ..Shot::centred(pose, look, size)
            },
        )?;
        Ok(began.elapsed())
    };
    let times: anyhow::Result<Vec<_>> = (0..WARM_UP_FRAMES + usize::from(frames))
        .map(time_frame)
        .collect();
    report(
        &mut times?,
        &format!("{}, off screen", find_adapter()?.get_info().name),
    );
    Ok(())
}

fn report(times: &mut [Duration], device: &str) {
    let timed = &mut times[WARM_UP_FRAMES..];
    timed.sort();
    let milliseconds = timed[timed.len() / 2].as_secs_f64() * 1e3;
    // A write to a closed pipe has no reader to report the error to.
    let _ = writeln!(
        std::io::stdout(),
        "{milliseconds:.1} ms a frame on {device}"
    );
}
