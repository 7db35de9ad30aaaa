//! The desktop.

mod dialogs;
mod display;
mod frame_timer;
mod launch;
mod storage;
mod worker;

use bevy::prelude::*;
use bevy_egui::EguiClipboard;
pub use dialogs::{choose_destination, choose_file};
pub use launch::{run, studio_without_window};
pub use storage::{open_path, save, save_under_new_name, unused_name, would_overwrite};
pub use worker::Worker;

use super::Courier;
use crate::app::action::Action;
use crate::app::ui::Toast;
use crate::editor::Budget;
pub use crate::files::stored::{Claim, Storage, site_address};
use crate::life::Limits;

pub const HAS_FILE_SYSTEM: bool = true;

/// The cells of a cube of side 512 are what the smallest texture limit holds.
pub fn budget() -> Budget {
    Budget {
        world: Limits::megabytes(1000).with_cells_in_3d(1 << 27),
        history_bytes: 400_000_000,
        model_bytes: 1_000_000_000,
    }
}

pub fn window() -> Window {
    Window { resolution: (1280, 720).into(), ..default() }
}

pub(super) fn connect(app: &mut App) {
    app.add_systems(PreUpdate, open_dropped_file);
}

fn open_dropped_file(mut drops: MessageReader<FileDragAndDrop>, courier: Res<Courier>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            open_path(path_buf.clone(), &courier);
        }
    }
}

/// The window library delivers no dropped files on Wayland.
pub(super) fn takes_drops() -> bool {
    !display::is_wayland()
}

pub fn find_unclaimed_names(storage: &Storage, courier: &Courier) {
    courier.send(Action::FoundStored(storage.unclaimed_names()));
}

pub fn copy(clipboard: &mut EguiClipboard, text: &str, courier: &Courier) {
    clipboard.set_text(text);
    // A refusal is only logged, so the text is read back. Wayland would not have it yet.
    let is_copied = display::is_wayland() || clipboard.get_text().is_some_and(|read| read == text);
    courier.send(Action::Copied(is_copied));
}

pub fn clipboard_text(clipboard: &mut EguiClipboard) -> Option<String> {
    clipboard.get_text()
}

pub fn paste(clipboard: &mut EguiClipboard, courier: &Courier) {
    courier.send(match clipboard.get_text().filter(|text| !text.trim().is_empty()) {
        Some(text) => Action::Pasted(text),
        None => Action::Tell(Toast::error("There is no text on the clipboard.")),
    });
}
