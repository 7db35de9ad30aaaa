//! The order of a frame. Plugins join a set, and never order themselves against each other.

use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;
use bevy_egui::{EguiPostUpdateSet, EguiPrimaryContextPass};
use bevy_panorbit_camera::PanOrbitCameraSystemSet;

pub(super) fn plugin(app: &mut App) {
    use AppSystems::*;
    let frame = (
        ReadInput,
        HandleActions,
        FollowStrokes,
        Aim,
        PanOrbitCameraSystemSet,
        PlaceCamera,
        PlanDrawing,
        Export,
        WhileIdle,
        KeepAwake,
    );
    let frame = frame
        .chain()
        .after(EguiPostUpdateSet::EndPass)
        .before(CameraUpdateSystems);
    let requests = (WatchWorld, AskForPicture, AskForAutosave, AskForSteps)
        .chain()
        .in_set(WhileIdle);
    app.configure_sets(
        EguiPrimaryContextPass,
        (UiSystems::Draw, UiSystems::ReadPointer).chain(),
    )
    .configure_sets(PostUpdate, frame)
    .configure_sets(PostUpdate, requests);
}

/// The stages of one of egui's passes over the UI.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum UiSystems {
    /// The bars, panels and dialogs are laid out and drawn.
    Draw,
    /// Mouse and touch input that the UI does not cover becomes actions.
    ReadPointer,
}

/// The stages of a frame, which all run after the panels are drawn. Keys are read that late so that typing just after a
/// click into a text box cannot be mistaken for shortcuts, however slow the frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AppSystems {
    /// Keys, drops and dialogs become actions.
    ReadInput,
    /// Actions take effect, one after another.
    HandleActions,
    /// The editing tools apply the queued pointer strokes.
    FollowStrokes,
    /// The camera's target is updated.
    Aim,
    /// The camera's new pose is published.
    PlaceCamera,
    /// The frame's draw jobs and their quality are chosen.
    PlanDrawing,
    /// Exports and thumbnails advance.
    Export,
    /// Contains the next four sets, which run only if the session was idle before the first of them.
    WhileIdle,
    /// Lessons and the address bar read a snapshot that reflects every request sent so far.
    WatchWorld,
    AskForPicture,
    AskForAutosave,
    AskForSteps,
    /// Systems that need another frame request a redraw.
    KeepAwake,
}
