//! The browser's implementation of the platform.

mod embed;
mod files;
pub mod page;
mod screen_keyboard;
mod worker;

use std::cell::RefCell;

use bevy::prelude::*;
use bevy::render::error_handler::{RenderErrorHandler, RenderErrorPolicy};
use bevy_egui::EguiClipboard;
pub use embed::is_on as is_embedded;
pub use files::*;
use formats::{Format, Settings};
use session::storage::Storage;
use session::{File, Request};
use wasm_bindgen::closure::Closure;
pub use worker::Worker;

use super::ActionSender;
use crate::app::action::{
    Action, FileAction, PanelAction, RecentAction, SettingsAction, Toast, ToolAction,
};

pub const HAS_FILE_SYSTEM: bool = false;

pub fn window() -> Window {
    // page.js cancels only the events that it must, so that the browser keeps its shortcuts.
    Window {
        canvas: Some("#world".to_owned()),
        fit_canvas_to_parent: true,
        prevent_default_event_handling: false,
        // Taking the focus would scroll the embedding site's page to the iframe.
        focused: !embed::is_on(),
        ..default()
    }
}

/// Makes the whole page fill the screen, and not just the canvas, so that the page's messages stay visible.
pub fn toggle_full_screen(_: &mut Window) {
    page::toggle_full_screen();
}

pub(super) fn connect(app: &mut App) {
    let sender = app.world().resource::<ActionSender>().clone();
    // Files that came together are delivered one at a time, and only the last has the kind "file".
    let files = RefCell::new(Vec::new());
    let receiver = Closure::<dyn Fn(String, String, Vec<u8>)>::new(
        move |kind: String, name: String, bytes: Vec<u8>| {
            if !kind.starts_with("file") {
                return sender.send(action_from_page(&kind, &bytes));
            }
            files.borrow_mut().push(File::new(name, bytes));
            if kind == "file" {
                sender.send(Request::Open(files.take()));
            }
        },
    );
    page::connect(&receiver);
    receiver.forget();
    app.add_plugins((embed::plugin, screen_keyboard::plugin));
    app.insert_resource(RenderErrorHandler(|_, _, _| {
        page::fail("Lifecube's graphics have failed. Reload to go on.");
        RenderErrorPolicy::StopRendering
    }));
}

fn action_from_page(kind: &str, bytes: &[u8]) -> Action {
    let text = || String::from_utf8_lossy(bytes).into_owned();
    match kind {
        "paste" => ToolAction::Pasted(text()).into(),
        "stored" => RecentAction::Found(text().lines().map(Into::into).collect()).into(),
        "note" => Toast::note(text()).into(),
        "copied" => PanelAction::Copied(true).into(),
        "notCopied" => PanelAction::Copied(false).into(),
        "rescue" => {
            let extension = Format::SAVED_WORLD.extension;
            FileAction::SaveUnderNewName {
                extension,
                printing: default(),
            }
            .into()
        }
        _ => Toast::error(text()).into(),
    }
}

/// Asks the page for the storage names that no other tab has claimed. The answer arrives as an action.
pub fn find_unclaimed_names(_: &Storage, _: &ActionSender) {
    page::find_stored();
}

pub fn detect_reduced_motion(sender: &ActionSender) {
    if page::reduces_motion() {
        sender.send(SettingsAction::ReduceMotion);
    }
}

pub fn site_address(_: &Settings) -> String {
    page::address()
}

pub(super) fn accepts_drops() -> bool {
    true
}

/// Copies text. The page reports the result once it knows whether the browser allowed the copy.
pub fn copy(_: &mut EguiClipboard, text: &str, _: &ActionSender) {
    page::copy(text);
}

// The next two functions are stubs: the page's paste event delivers the text, to the world and to text boxes alike.

pub fn clipboard_text(_: &mut EguiClipboard) -> Option<String> {
    None
}

pub fn paste(_: &mut EguiClipboard, _: &ActionSender) {}
