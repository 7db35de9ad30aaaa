//! The panel beside the world, or under it on a phone.

use bevy_egui::egui::{self, RichText, Ui};

use super::{Frame, Panels, graph, look, presets};

pub(super) fn controls_ui(ui: &mut Ui, panels: &mut Panels, frame: &mut Frame) {
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.set_width((ui.available_width() - 8.0).max(1.0));
        ui.add_space(4.0);
        section_ui(ui, "Rule", true, |ui| panels.rule_editor.ui(ui, frame));
        section_ui(ui, "World", false, |ui| panels.world.ui(ui, frame));
        section_ui(ui, "View", false, |ui| look::look_ui(ui, frame));
        section_ui(ui, "Population", true, |ui| graph::graph_ui(ui, frame));
        presets::about_ui(ui, frame);
        ui.add_space(8.0);
    });
}

fn section_ui(ui: &mut Ui, title: &str, starts_open: bool, contents: impl FnOnce(&mut Ui)) {
    let header = egui::CollapsingHeader::new(RichText::new(title).strong().size(15.0))
        .default_open(starts_open);
    header.show_unindented(ui, contents);
    ui.separator();
}
