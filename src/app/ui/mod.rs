//! The UI plugin: bars, panels, dialogs and overlays. The UI reads the snapshot and emits actions, and never changes
//! the world itself.

mod bars;
mod dialogs;
mod fonts;
mod frame;
mod layout;
pub mod overlay;
mod panels;
pub mod projector;
mod reactions;
mod screen;
pub mod state;
pub mod theme;
pub mod widgets;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass};
use dialogs::thumbnails;
#[cfg(any(test, target_arch = "wasm32"))]
pub use state::Panels;
use widgets::{number_fields, quick_chords};

use super::input::touch_mode::TouchMode;
use super::input::{pointer, touch_mode};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        fonts::plugin,
        reactions::plugin,
        thumbnails::plugin,
    ))
    .init_resource::<state::Panels>()
    .init_resource::<TouchMode>()
    .add_systems(Update, touch_mode::follow)
    // Without this order, a letter's first use can be drawn a frame before its glyph is uploaded.
    .configure_sets(
        PostUpdate,
        EguiPostUpdateSet::PostProcessOutput.before(AssetEventSystems),
    )
    .add_systems(
        EguiPrimaryContextPass,
        (screen::draw_panels, pointer::read_pointer).chain(),
    )
    .add_systems(
        PreUpdate,
        (quick_chords::restore, number_fields::hold_enter)
            .chain()
            .after(EguiPreUpdateSet::ProcessInput)
            .before(EguiPreUpdateSet::BeginPass),
    );
}
