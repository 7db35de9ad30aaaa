//! The tool bar's menu of patterns to insert.

use bevy_egui::egui::{self, Button, Ui};
use scene::Preset;

use crate::app::action::{Action, Dialog, PanelAction, SelectionAction, ToolAction};
use crate::app::simulation::Object;
use crate::app::ui::frame::UiFrame;
use crate::app::ui::widgets::{WithTooltip, menu_button_ui, scroll_to_fit_ui};

pub fn insert_ui(ui: &mut Ui, frame: &mut UiFrame) {
    menu_button_ui(ui, Button::new("Insert"), |ui| {
        let margin = 0.4 * ui.ctx().content_rect().height();
        scroll_to_fit_ui(ui, margin, |ui| {
            let copied =
                ui.add_enabled(frame.tools.copied.is_some(), Button::new("What was copied"));
            frame.emit_on_click(copied, Action::selection(SelectionAction::InsertCopied));
            frame.emit_on_click(ui.button("Text…"), Action::dialog(Dialog::Open));
            frame.emit_on_click(
                ui.button("Find objects…"),
                PanelAction::ShowFoundObjects { inserts: true },
            );
            catalogue_ui(ui, frame);
            presets_ui(ui, frame);
        });
    });
}

fn catalogue_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let rule = frame.snapshot.rule;
    let working = Object::catalogue()
        .iter()
        .filter(|object| object.works_under(&rule));
    for (index, object) in working.enumerate() {
        if index == 0 {
            heading_ui(ui, "From the catalogue, for this rule");
        }
        let label = format!(
            "{}, {}",
            object.name(),
            object.period_and_size().to_lowercase()
        );
        let button = ui.add(Button::new(label).wrap_mode(egui::TextWrapMode::Extend));
        let button = button.tooltip(object.code.as_deref().unwrap_or_default());
        frame.emit_on_click(button, ToolAction::InsertPattern(object.pattern.clone()));
    }
}

fn presets_ui(ui: &mut Ui, frame: &mut UiFrame) {
    heading_ui(ui, "Presets");
    let rule = frame.snapshot.rule;
    let dimensions = rule.dimensions();
    let mut presets: Vec<_> = Preset::all().iter().enumerate().collect();
    presets.sort_by_key(|(_, preset)| preset.scene.rule != rule);
    for (index, preset) in presets {
        if preset.scene.pattern().is_some() && preset.scene.rule.dimensions() == dimensions {
            let button = ui
                .button(&preset.name)
                .tooltip(&format!("For {}", preset.scene.rule));
            frame.emit_on_click(
                button,
                Action::selection(SelectionAction::InsertPreset(index)),
            );
        }
    }
}

fn heading_ui(ui: &mut Ui, text: &str) {
    ui.separator();
    ui.weak(text);
}
