//! Keeps time in an app that sleeps between events.
//!
//! Bevy timestamps a frame at the end of the previous one, so a sleep would be counted a frame late: between a press
//! and its release, or just after a message appears.

use std::time::Duration;

use bevy::prelude::*;
use bevy::time::{TimeSystems, TimeUpdateStrategy};
use bevy::window::RequestRedraw;
use bevy_egui::{EguiInput, EguiPreUpdateSet};
use web_time::Instant;

/// The longest time step for the first frame after a sleep.
const MAX_STEP_AFTER_SLEEP: Duration = Duration::from_millis(16);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Clock>()
        .add_systems(First, tick.before(TimeSystems))
        .add_systems(
            PreUpdate,
            set_egui_time
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        );
}

/// Drives [`Clock`] from the wall clock. Tests leave this plugin out and set the clock by hand.
pub fn follow_wall_clock(app: &mut App) {
    let started = Instant::now();
    let read_clock = move |mut clock: ResMut<Clock>| clock.now = started.elapsed();
    app.add_systems(First, read_clock.before(tick));
}

#[derive(Resource, Default)]
pub struct Clock {
    /// The time at which this frame began.
    pub now: Duration,
}

/// Advances Bevy's time, leaving sleep out so that the camera eases away from rest instead of jumping.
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
        passed = passed.min(MAX_STEP_AFTER_SLEEP);
    }
    *strategy = TimeUpdateStrategy::ManualDuration(passed);
}

/// Sets egui's time, which includes sleep. Otherwise any two clicks in one place would be a double click.
fn set_egui_time(clock: Res<Clock>, mut input: Single<&mut EguiInput>) {
    input.time = Some(clock.now.as_secs_f64());
}
