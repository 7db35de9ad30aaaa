//! The order of a frame. Plugins join a set, and never order themselves against each other.

use bevy::camera::CameraUpdateSystems;
use bevy::prelude::*;
use bevy_egui::EguiPostUpdateSet;
use bevy_panorbit_camera::PanOrbitCameraSystemSet;

pub(super) fn plugin(app: &mut App) {
    use AppSystems::*;
    let frame = (
        ReadInput,
        Act,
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
    app.configure_sets(PostUpdate, frame)
        .configure_sets(PostUpdate, requests);
}

/// A frame, after the panels have been drawn. Keys are read that late so that a click into a text
/// box and the typing that follows it cannot be mistaken for shortcuts, however slow the frame.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AppSystems {
    /// Keys, drops and dialogs become actions.
    ReadInput,
    /// Actions take effect, one after another.
    Act,
    /// The tools catch up with the pointer.
    FollowStrokes,
    /// The camera's goal moves.
    Aim,
    /// The camera has moved, and says where it is.
    PlaceCamera,
    /// What to draw in this frame is decided, and how finely.
    PlanDrawing,
    /// Pictures and films move on.
    Export,
    /// Holds the next four, which run only if the session had nothing to do before the first.
    WhileIdle,
    /// Lessons and the address bar see a snapshot that shows all that was asked for.
    WatchWorld,
    AskForPicture,
    AskForAutosave,
    AskForSteps,
    /// Whatever needs another frame asks for it.
    KeepAwake,
}
