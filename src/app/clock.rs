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
    app.init_resource::<Clock>()
        .add_systems(First, tick.before(TimeSystems))
        .add_systems(
            PreUpdate,
            date_input
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        );
}

/// Without this plugin, time passes only when [`Clock`] is set.
pub(super) fn follow_wall_clock(app: &mut App) {
    let started = Instant::now();
    let read_clock = move |mut clock: ResMut<Clock>| clock.now = started.elapsed();
    app.add_systems(First, read_clock.before(tick));
}

#[derive(Resource, Default)]
pub struct Clock {
    /// When this frame began.
    pub now: Duration,
}

/// Bevy's time leaves sleep out, so that the camera eases away from rest and does not jump.
fn tick(
    clock: Res<Clock>,
    mut last_frame: Local<Duration>,
    mut redraws: MessageReader<RequestRedraw>,
    mut strategy: ResMut<TimeUpdateStrategy>,
) {
    let mut passed = clock.now - *last_frame;
    *last_frame = clock.now;
    let was_asleep = redraws.read().count() == 0;
    if was_asleep {
        passed = passed.min(WAKING_FRAME);
    }
    *strategy = TimeUpdateStrategy::ManualDuration(passed);
}

/// egui's time counts sleep, or any two clicks in one place would be a double click.
fn date_input(clock: Res<Clock>, mut input: Single<&mut EguiInput>) {
    input.time = Some(clock.now.as_secs_f64());
}
