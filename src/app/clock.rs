//! Keeps time in an app that sleeps between events.
//!
//! Bevy dates a frame by the end of the one before it, so a sleep would be counted a frame late:
//! between a press and its release, or just after a message appears.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::RequestRedraw;
use bevy_egui::{EguiInput, EguiPreUpdateSet};
use web_time::Instant;

/// How far things move in the frame that ends a sleep.
const WAKING_FRAME: Duration = Duration::from_millis(16);

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Clock { started: Instant::now(), now: Duration::ZERO })
        .add_systems(First, tick.before(TimeSystems))
        .add_systems(
            PreUpdate,
            date_input.after(EguiPreUpdateSet::ProcessInput).before(EguiPreUpdateSet::BeginPass),
        );
}

#[derive(Resource)]
struct Clock {
    started: Instant,
    /// When this frame began.
    now: Duration,
}

/// Bevy's time leaves sleep out, so that the camera eases away from rest and does not jump.
fn tick(
    mut clock: ResMut<Clock>,
    mut redraws: MessageReader<RequestRedraw>,
    mut strategy: ResMut<TimeUpdateStrategy>,
) {
    let now = clock.started.elapsed();
    let passed = now - std::mem::replace(&mut clock.now, now);
    let was_asleep = redraws.read().count() == 0;
    *strategy = TimeUpdateStrategy::ManualDuration(match was_asleep {
        true => passed.min(WAKING_FRAME),
        false => passed,
    });
}

/// egui's time counts sleep, or any two clicks in one place would be a double click.
fn date_input(clock: Res<Clock>, mut input: Single<&mut EguiInput>) {
    input.time = Some(clock.now.as_secs_f64());
}
