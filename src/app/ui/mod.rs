//! The UI plugin: bars, panels, dialogs, and overlays on the world.
//!
//! The UI reads the snapshot and emits actions, and never changes the world itself. `screen.rs` lays out the parts.

mod bars;
pub mod dialogs;
pub mod fonts;
mod frame;
mod layout;
mod overlay;
pub mod panels;
mod projector;
mod screen;
mod state;
mod theme;
pub mod widgets;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPostUpdateSet};
#[cfg(any(test, target_arch = "wasm32"))]
pub use state::UiState;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        fonts::plugin,
        state::plugin,
        screen::plugin,
        projector::plugin,
        dialogs::plugin,
        overlay::plugin,
        widgets::plugin,
    ))
    // Without this order, a letter's first use can be drawn a frame before its glyph is uploaded.
    .configure_sets(
        PostUpdate,
        EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
    );
}
