//! Installs egui's fonts, from which `build.rs` has removed the unused glyphs.

use bevy::prelude::*;
use bevy_egui::egui::{FontData, FontDefinitions, FontFamily, FontTweak};
use bevy_egui::{EguiContext, EguiPreUpdateSet};

pub(super) fn plugin(app: &mut App) {
    let install = install
        .after(EguiPreUpdateSet::InitContexts)
        .before(EguiPreUpdateSet::BeginPass);
    app.add_systems(PreUpdate, install);
}

fn install(mut contexts: Query<&mut EguiContext, Added<EguiContext>>) {
    for mut context in &mut contexts {
        context.get_mut().set_fonts(definitions());
    }
}

pub fn definitions() -> FontDefinitions {
    let files: [(&str, &[u8], f32); 4] = [
        (
            "code",
            include_bytes!(concat!(env!("OUT_DIR"), "/code.ttf")),
            1.0,
        ),
        ("text", scene::FONT, 1.0),
        (
            "emoji",
            include_bytes!(concat!(env!("OUT_DIR"), "/emoji.ttf")),
            0.81,
        ),
        (
            "icons",
            include_bytes!(concat!(env!("OUT_DIR"), "/icons.ttf")),
            0.9,
        ),
    ];
    let mut fonts = FontDefinitions::empty();
    for (name, bytes, scale) in files {
        let font = FontData::from_static(bytes).tweak(FontTweak { scale, ..default() });
        fonts.font_data.insert(name.to_owned(), font.into());
    }
    let names = files.map(|(name, ..)| name.to_owned());
    fonts.families.insert(FontFamily::Monospace, names.to_vec());
    fonts
        .families
        .insert(FontFamily::Proportional, names[1..].to_vec());
    fonts
}
