//! Everything that enters or leaves the app: files, autosaves, settings, links and the clipboard.

mod autosave;
mod clipboard;
mod files;
mod settings;

use bevy::prelude::*;

pub use autosave::Autosave;
pub use settings::UserSettings;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        settings::plugin,
        files::plugin,
        clipboard::plugin,
        autosave::plugin,
    ));
}
