//! The text under the gallery, which describes the hovered or selected tile.

use bevy_egui::egui::{Label, RichText, Ui};
use scene::Preset;

use crate::app::simulation::objects::Object;
use crate::app::ui::theme;

pub(super) const PRESET_HEIGHT: f32 = 30.0;
pub(super) const OBJECT_HEIGHT: f32 = 66.0;

pub(super) fn preset_ui(ui: &mut Ui, preset: &Preset) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(&preset.name).color(theme::GOLD));
        ui.add(Label::new(&preset.description).truncate());
    });
}

pub(super) fn object_ui(ui: &mut Ui, object: &Object) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new(object.name()).color(theme::GOLD));
        let credit = object.credit_in_words().unwrap_or_default();
        ui.add(Label::new(format!("{}. {credit}", object.measures())).truncate());
    });
    ui.add(Label::new(RichText::new(object.rules_in_words()).weak()).truncate());
    if let Some(code) = &object.code {
        ui.horizontal(|ui| {
            ui.weak("Ctrl+C copies");
            ui.add(Label::new(RichText::new(code).monospace()).truncate());
        });
    }
}
