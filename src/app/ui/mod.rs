//! The UI plugin: bars, panels, dialogs and overlays. The UI reads the snapshot and emits actions, and never changes
//! the world itself.

mod about;
mod axes;
mod canvas;
mod controls;
mod export;
mod file_dialogs;
mod film_options;
mod floating;
mod fonts;
mod frame;
mod gallery;
mod go_to;
mod graph;
mod help;
mod hint;
mod insert_menu;
mod layers;
mod layout;
mod lesson_bar;
mod link_dialog;
mod marks;
mod number_fields;
mod overlay;
mod panels;
mod placing;
mod pointer;
mod quick_chords;
mod reactions;
mod recent;
mod rule_editor;
mod screen;
mod swatches;
mod swipe;
mod theme;
mod thumbnails;
mod toasts;
mod tool_bar;
mod top_bar;
mod touch_mode;
mod transport;
mod view;
mod viewport;
mod widgets;
mod world;

use bevy::asset::AssetEventSystems;
use bevy::prelude::*;
use bevy_egui::{EguiPlugin, EguiPostUpdateSet, EguiPreUpdateSet, EguiPrimaryContextPass};
#[cfg(any(test, target_arch = "wasm32"))]
pub use panels::Panels;
use touch_mode::TouchMode;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        EguiPlugin::default(),
        fonts::plugin,
        reactions::plugin,
        thumbnails::plugin,
    ))
    .init_resource::<panels::Panels>()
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
