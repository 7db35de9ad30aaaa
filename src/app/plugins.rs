//! The list of plugins.

use std::time::Duration;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::winit::{UpdateMode, WinitSettings};
use session::Snapshot;
use session::storage::Storage;

use super::input::tools;
use super::platform::{Worker, clock};
use super::render_sync::drawing;
use super::simulation::{lessons, objects};
use super::storage::{autosave, files, settings, sharing};
use super::ui::overlay::hints;
use super::ui::projector;
use super::{action, camera, export, input, platform, render_sync, schedule, simulation, ui};

/// Builds the app and opens its window. Panics if there is no display.
pub(super) fn build(worker: Worker, snapshot: Snapshot) -> App {
    let mut app = App::new();
    let window = Window {
        title: "Lifecube".to_owned(),
        name: Some("lifecube".to_owned()),
        ..platform::window()
    };
    // With no reason to redraw, the app sleeps until the next event.
    let idle = UpdateMode::reactive_low_power(Duration::from_secs(3600));
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin {
                primary_window: Some(window),
                ..default()
            })
            .set(LogPlugin {
                level: Level::ERROR,
                ..default()
            }),
    )
    .insert_resource(WinitSettings {
        focused_mode: idle,
        unfocused_mode: idle,
    })
    .add_plugins(clock::follow_wall_clock);
    add_lifecube(&mut app, worker, snapshot, Storage::of_user());
    platform::ask_about_motion(app.world().resource());
    app
}

/// Adds everything except the window and the wall clock, which tests do without.
pub(super) fn add_lifecube(app: &mut App, worker: Worker, snapshot: Snapshot, storage: Storage) {
    app.insert_resource(simulation::Simulation::start(worker, snapshot))
        .insert_resource(platform::UserStorage(storage))
        .add_plugins((
            schedule::plugin,
            clock::plugin,
            action::plugin,
            platform::plugin,
            settings::plugin,
        ))
        .add_plugins((
            simulation::plugin,
            drawing::plugin,
            render_sync::plugin,
            input::plugin,
            ui::plugin,
        ))
        .add_plugins((camera::plugin, tools::plugin, export::plugin))
        .add_plugins((files::plugin, sharing::plugin, autosave::plugin))
        .add_plugins((
            hints::plugin,
            lessons::plugin,
            objects::plugin,
            projector::plugin,
        ));
}
