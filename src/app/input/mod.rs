//! The input plugin: turns keys, the mouse and fingers into actions, and drives the editing tools.
//!
//! To add a key, add a row to the table in `shortcuts.rs`.

pub mod keyboard;
mod pointer;
mod shortcuts;
pub mod tools;

use bevy::prelude::*;
pub use keyboard::{KeyboardOwner, as_latin};
pub use pointer::{THUMB_ROLL, TouchMode, WorldArea};
pub use shortcuts::SHORTCUTS;
pub use tools::Tools;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((keyboard::plugin, pointer::plugin, tools::plugin));
}
