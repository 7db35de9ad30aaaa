//! The window: the plugin list, and the order that their systems run in.

mod action;
mod apply;
mod autosave;
mod camera;
mod clock;
mod entropy;
mod export_frame;
mod input;
mod lens;
pub mod platform;
pub mod render;
mod screenshot;
mod settings;
mod simulation;
mod stored_text;
#[cfg(test)]
mod tests;
mod tools;
mod ui;

use std::time::Duration;

use bevy::camera::CameraUpdateSystems;
use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::EguiPostUpdateSet;
use bevy_panorbit_camera::PanOrbitCameraSystemSet;

use crate::editor::{Session, Snapshot};

/// A frame, after the panels have been drawn. Keys are read that late so that a click into a text
/// box and the typing that follows it cannot be mistaken for shortcuts, however slow the frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum AppSystems {
    /// Keys, drops and dialogs become actions.
    ReadInput,
    /// Actions take effect.
    Apply,
    /// The camera's goal moves.
    Aim,
    /// The camera has moved, and the worker is told what it needs.
    Request,
}

/// Opens the window. It takes some time, and panics where there is no display.
fn build(session: Session, snapshot: Snapshot) -> App {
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
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(LogPlugin { level: Level::ERROR, ..default() }),
    )
    .insert_resource(WinitSettings { focused_mode: idle, unfocused_mode: idle });
    add_lifecube(&mut app, session, snapshot, platform::Storage::of_user());
    app
}

/// All but Bevy's own plugins, which tests set up with no window.
fn add_lifecube(app: &mut App, session: Session, snapshot: Snapshot, storage: platform::Storage) {
    app.insert_resource(simulation::Simulation::new(platform::Worker::start(session), snapshot))
        .configure_sets(
            PostUpdate,
            (
                AppSystems::ReadInput,
                AppSystems::Apply,
                AppSystems::Aim,
                PanOrbitCameraSystemSet,
                AppSystems::Request,
            )
                .chain()
                .after(EguiPostUpdateSet::EndPass)
                .before(CameraUpdateSystems),
        )
        .add_plugins(platform::plugin)
        .add_plugins((clock::plugin, simulation::plugin, render::plugin, input::plugin, ui::plugin))
        .add_plugins((apply::plugin, camera::plugin, screenshot::plugin, tools::plugin));
    autosave::add_to(app, storage.clone());
    settings::add_to(app, storage);
}
