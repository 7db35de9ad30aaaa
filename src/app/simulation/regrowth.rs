//! Holds a preset's finished show for a moment, and then restarts it.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;
use session::Request;
use session::storage::entropy::fresh_seed;

use super::{Playback, ShowEnd, Simulation};
use crate::app::schedule::AppSystems;

const HOLD: Duration = Duration::from_secs(4);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PostUpdate, hold_and_regrow.in_set(AppSystems::KeepAwake));
}

fn hold_and_regrow(
    mut held: Local<Duration>,
    end: ShowEnd,
    playback: Res<Playback>,
    mut simulation: ResMut<Simulation>,
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if !playback.is_playing() || end.generations_left(&simulation) != Some(0) {
        *held = Duration::ZERO;
        return;
    }
    redraw.write(RequestRedraw);
    *held += time.delta();
    // The restart waits for a running search, whose result would replace the new soup at once.
    if *held >= HOLD && !simulation.is_busy() && simulation.job().is_none() {
        *held = Duration::ZERO;
        simulation.send(Request::Regrow(fresh_seed()));
    }
}
