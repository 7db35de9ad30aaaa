//! The list of presets and library patterns.

use bevy_egui::egui::{self, RichText, Ui};

use super::{Frame, theme};
use crate::app::action::Action;
use crate::scene::Preset;

pub(super) fn picker_ui(ui: &mut Ui, width: f32, frame: &mut Frame) {
    let (title, screen) = (&frame.snapshot.title, ui.ctx().content_rect());
    let picker = egui::ComboBox::from_id_salt("presets")
        .selected_text(title)
        .width(width)
        .height(screen.height() * 0.75)
        .truncate();
    ui.scope(|ui| {
        ui.set_max_width(width);
        picker.show_ui(ui, |ui| {
            ui.set_width(340f32.min(screen.width() - 30.0).max(1.0));
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Wrap);
            list_ui(ui, frame);
        });
    });
}

fn list_ui(ui: &mut Ui, frame: &mut Frame) {
    let mut class = None;
    for (index, preset) in Preset::all().iter().enumerate() {
        if class.replace(preset.class) != Some(preset.class) {
            ui.add_space(4.0);
            ui.label(RichText::new(preset.class.heading()).color(theme::GOLD));
        }
        let mut text = egui::text::LayoutJob::default();
        for part in [
            RichText::new(&preset.name),
            RichText::new(format!("\n{}", preset.description)).small().color(theme::GREY),
        ] {
            part.append_to(&mut text, ui.style(), egui::FontSelection::Default, egui::Align::Min);
        }
        frame.act(
            ui.selectable_label(preset.name == frame.snapshot.title, text),
            Action::OpenPreset(index),
        );
    }
}

/// What the open preset does and who found it, while it still runs under its own rule.
pub(super) fn about_ui(ui: &mut Ui, frame: &Frame) {
    let is_open = |preset: &&Preset| {
        preset.name == frame.snapshot.title && preset.scene.rule == frame.snapshot.rule
    };
    if let Some(preset) = Preset::all().iter().find(is_open) {
        ui.label(&preset.description);
        ui.label(RichText::new(&preset.credit).small().weak());
    }
}
