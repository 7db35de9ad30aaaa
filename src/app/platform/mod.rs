//! Everything that differs between the desktop and the browser. `native` and `web` export the same names.

pub mod clock;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod sender;
#[cfg(target_arch = "wasm32")]
mod web;

use bevy::prelude::*;
#[cfg(not(target_arch = "wasm32"))]
pub use native::*;
pub use sender::ActionSender;
use session::storage::Storage;
#[cfg(target_arch = "wasm32")]
pub use web::*;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(AcceptsDrops(accepts_drops()))
        .add_plugins((clock::plugin, sender::plugin, connect));
}

/// Whether a file can be dropped on the window.
#[derive(Resource)]
pub struct AcceptsDrops(pub bool);

/// The storage that holds the settings and the autosaves.
#[derive(Resource)]
pub struct UserStorage(pub Storage);
