//! The browser.

mod files;
mod launch;
mod page;
mod screen_keyboard;
mod status;
mod storage;
mod worker;

use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy_egui::EguiClipboard;
pub use files::*;
pub use launch::main;
pub use storage::{Claim, Storage, find_unclaimed_names};
use wasm_bindgen::closure::Closure;
pub use worker::Worker;

use super::Courier;
use crate::app::action::Action;
use crate::app::ui::Toast;
use crate::editor::Budget;
use crate::formats::{Format, Settings};
use crate::life::Limits;

pub const HAS_FILE_SYSTEM: bool = false;

/// Making a soup and listing cubes are not sliced, so these limits also keep those short.
fn budget() -> Budget {
    Budget {
        world: Limits::megabytes(200).with_cells_in_3d(1 << 24),
        history_bytes: 100_000_000,
        model_bytes: 200_000_000,
    }
}

pub fn window() -> Window {
    // The page cancels only the events that it must, so the browser keeps its shortcuts.
    Window {
        canvas: Some("#world".to_owned()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        ..default()
    }
}

pub(super) fn connect(app: &mut App) {
    let courier = app.world().resource::<Courier>().clone();
    let receiver = Closure::<dyn Fn(String, String, Vec<u8>)>::new(
        move |kind: String, name, bytes: Vec<u8>| {
            courier.send(match kind.as_str() {
                "file" => Action::OpenBytes { name, bytes },
                "link" => Action::OpenBytes {
                    name: "the link".to_owned(),
                    bytes: [b"https://#", &bytes[..]].concat(),
                },
                "paste" => Action::Pasted(String::from_utf8_lossy(&bytes).into_owned()),
                "stored" => Action::FoundStored(
                    String::from_utf8_lossy(&bytes).lines().map(Into::into).collect(),
                ),
                "copied" => Action::Copied(true),
                "notCopied" => Action::Copied(false),
                "rescue" => Action::SaveUnderNewName {
                    extension: Format::SAVED_WORLD.extension,
                    printing: default(),
                },
                _ => Action::Tell(Toast::error(String::from_utf8_lossy(&bytes))),
            });
        },
    );
    page::connect(&receiver);
    receiver.forget();
    app.add_plugins(screen_keyboard::plugin);
    app.add_systems(Last, status::update_page).insert_resource(RenderErrorHandler(|_, _, _| {
        page::fail("Lifecube's graphics have failed. Reload to go on.");
        RenderErrorPolicy::StopRendering
    }));
}

pub fn site_address(_: &Settings) -> String {
    page::address()
}

pub(super) fn takes_drops() -> bool {
    true
}

/// The page answers once it knows whether the browser allowed it.
pub fn copy(_: &mut EguiClipboard, text: &str, _: &Courier) {
    page::copy(text);
}

// The page's own paste event brings the text, to the world and to text boxes alike.

pub fn clipboard_text(_: &mut EguiClipboard) -> Option<String> {
    None
}

pub fn paste(_: &mut EguiClipboard, _: &Courier) {}
