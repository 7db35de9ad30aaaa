//! The desktop's implementation of the platform.

pub mod dialogs;
pub mod display;
mod files;
mod reduced_motion;
mod worker;

use bevy::prelude::*;
use bevy::window::WindowMode;
use bevy_egui::EguiClipboard;
pub use dialogs::{choose_destination, choose_file};
pub use files::{
    Mp4Film, finish_saves, open_paths, save, save_gif, save_picture, unused_name, would_overwrite,
};
pub use reduced_motion::detect_reduced_motion;
use session::storage::Storage;
pub use session::storage::disk::site_address;
pub use worker::Worker;

use super::ActionSender;
use crate::app::action::{PanelAction, RecentAction, Toast, ToolAction};

pub const HAS_FILE_SYSTEM: bool = true;

pub fn is_embedded() -> bool {
    false
}

pub fn window() -> Window {
    Window {
        resolution: (1280, 720).into(),
        ..default()
    }
}

pub fn toggle_full_screen(window: &mut Window) {
    window.mode = match window.mode {
        WindowMode::Windowed => WindowMode::BorderlessFullscreen(MonitorSelection::Current),
        _ => WindowMode::Windowed,
    };
}

pub(super) fn connect(app: &mut App) {
    app.add_systems(PreUpdate, open_dropped_files);
}

/// Opens the files dropped in this frame together, since one drop delivers all its files in one frame.
fn open_dropped_files(mut drops: MessageReader<FileDragAndDrop>, sender: Res<ActionSender>) {
    let paths = Vec::from_iter(drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    }));
    if !paths.is_empty() {
        open_paths(paths, &sender);
    }
}

/// Whether files can be dropped on the window. winit delivers no drops on Wayland.
pub(super) fn accepts_drops() -> bool {
    !display::is_wayland()
}

pub fn find_unclaimed_names(storage: &Storage, sender: &ActionSender) {
    sender.send(RecentAction::Found(storage.unclaimed_names()));
}

pub fn copy(clipboard: &mut EguiClipboard, text: &str, sender: &ActionSender) {
    clipboard.set_text(text);
    // bevy_egui only logs a failed copy, so the text is read back to check. On Wayland the text would not be there yet.
    let is_copied = display::is_wayland() || clipboard.get_text().is_some_and(|read| read == text);
    sender.send(PanelAction::Copied(is_copied));
}

pub fn clipboard_text(clipboard: &mut EguiClipboard) -> Option<String> {
    clipboard.get_text()
}

pub fn paste(clipboard: &mut EguiClipboard, sender: &ActionSender) {
    match clipboard.get_text().filter(|text| !text.trim().is_empty()) {
        Some(text) => sender.send(ToolAction::Pasted(text)),
        None => sender.send(Toast::error("There is no text on the clipboard.")),
    }
}
