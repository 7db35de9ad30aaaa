//! Everything that enters or leaves the app: files, autosaves, links and the clipboard.

mod autosave;
mod clipboard;
mod files;

pub use autosave::Autosave;
use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((files::plugin, clipboard::plugin, autosave::plugin));
}
