//! The Bevy app.
//!
//! Four plugins do the main work:
//!
//! - `simulation` steps the world, through a session that runs on another thread.
//! - `render_sync` hands the world's picture to the GPU and draws it.
//! - `input` turns keys and the pointer into actions. To add a key, add a row to `input/shortcuts.rs`.
//! - `ui` draws the bars, panels and dialogs, whose buttons emit the same actions.
//!
//! `action` lists everything that a user can do, and `schedule.rs` gives the order of a frame.

pub mod action;
pub mod camera;
mod export;
pub mod input;
pub mod launch;
pub mod lessons;
pub mod platform;
pub mod render_sync;
mod schedule;
pub mod settings;
pub mod simulation;
pub mod storage;
pub mod ui;

use std::time::Duration;

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::winit::{UpdateMode, WinitSettings};
use platform::{Worker, clock};
use session::Snapshot;
use session::storage::Storage;

/// Builds the app and opens its window. Panics if there is no display.
fn build(worker: Worker, snapshot: Snapshot) -> App {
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
    platform::detect_reduced_motion(app.world().resource());
    app
}

/// Adds everything except the window and the wall clock, which tests do without.
pub fn add_lifecube(app: &mut App, worker: Worker, snapshot: Snapshot, storage: Storage) {
    app.insert_resource(simulation::Simulation::start(worker, snapshot))
        .insert_resource(platform::UserStorage(storage))
        // The later plugins read resources of the earlier ones as they are built.
        .add_plugins((
            schedule::plugin,
            action::plugin,
            platform::plugin,
            settings::plugin,
            storage::plugin,
        ))
        .add_plugins((
            simulation::plugin,
            render_sync::plugin,
            input::plugin,
            ui::plugin,
        ))
        .add_plugins((camera::plugin, export::plugin, lessons::plugin));
}
