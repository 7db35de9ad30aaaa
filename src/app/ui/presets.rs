//! The list of presets and library patterns.

use bevy_egui::egui::{self, RichText, Ui};

use super::widgets::scroll_to_focus;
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
    // The list has just opened if it was not drawn in the pass before, other than to be measured.
    let (id, pass) = (egui::Id::new("preset list drawn"), ui.ctx().cumulative_pass_nr());
    let is_new = ui.data(|data| data.get_temp(id)) != pass.checked_sub(1);
    if !ui.is_sizing_pass() {
        ui.data_mut(|data| data.insert_temp(id, pass));
    }
    let mut class = None;
    for (index, preset) in Preset::all().iter().enumerate() {
        if class.replace(preset.class) != Some(preset.class) {
            ui.add_space(4.0);
            ui.label(RichText::new(preset.class.heading()).color(theme::GOLD));
        }
        let is_open = preset.name == frame.snapshot.title;
        let mut text = egui::text::LayoutJob::default();
        for part in [
            RichText::new(&preset.name),
            RichText::new(format!("\n{}", preset.description)).small().color(if is_open {
                theme::TEXT
            } else {
                theme::GREY
            }),
        ] {
            part.append_to(&mut text, ui.style(), egui::FontSelection::Default, egui::Align::Min);
        }
        let row = frame.act(ui.selectable_label(is_open, text), Action::OpenPreset(index));
        if is_open && is_new {
            row.scroll_to_me_animation(
                Some(egui::Align::Center),
                egui::style::ScrollAnimation::none(),
            );
        }
    }
    scroll_to_focus(ui);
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
