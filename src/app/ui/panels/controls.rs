//! The controls panel, which lies beside the world, or under it on a phone.

use bevy_egui::egui::{self, RichText, Ui};

use super::rule_editor::RuleEditor;
use super::swipe::Swipe;
use super::world::WorldEditor;
use super::{about, graph, view};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::widgets::{field_name, sheet_ui};

#[derive(Default)]
pub struct Controls {
    swipe: Swipe,
    rule_editor: RuleEditor,
    world: WorldEditor,
}

impl Controls {
    /// Discards half-typed text, which was meant for the previous world.
    pub fn discard_typing(&mut self) {
        self.rule_editor = RuleEditor::default();
        self.world = WorldEditor::default();
    }

    pub fn end_swipe(&mut self) {
        self.swipe = Swipe::default();
    }

    pub fn ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        let is_on_controls = |place| {
            let layer = ui.ctx().layer_id_at(place);
            ui.max_rect().contains(place) && layer.is_none_or(|layer| layer == ui.layer_id())
        };
        self.swipe
            .follow(&ui.input(|input| input.events.clone()), is_on_controls);
        let earlier_actions = frame.actions.len();

        // The id is the same in every layout, so that rotating a phone keeps the focus and the open sections.
        let scope = ui.scope_builder(egui::UiBuilder::new().id("controls".into()), |ui| {
            sheet_ui(ui, "sections", |ui| self.sections_ui(ui, frame))
        });
        if self.swipe != Swipe::ForWidgets {
            frame.actions.truncate(earlier_actions);
        }
        if self.swipe == Swipe::Scrolling {
            // "area" is egui's name for the part of a scroll area that takes drags.
            ui.ctx().set_dragged_id(scope.inner.with("area"));
        }
    }

    fn sections_ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        ui.add_space(4.0);
        let is_annotated = about::has_annotation(frame.snapshot.title.annotation());
        if is_annotated {
            section_ui(ui, "About", true, |ui| about::annotation_ui(ui, frame));
        }
        section_ui(ui, "Rule", true, |ui| self.rule_editor.ui(ui, frame));
        section_ui(ui, "World", false, |ui| self.world.ui(ui, frame));
        section_ui(ui, "View", false, |ui| view::view_ui(ui, frame));
        section_ui(ui, "Population", true, |ui| graph::graph_ui(ui, frame));
        if !is_annotated {
            about::preset_ui(ui, frame);
        }
    }
}

fn section_ui(ui: &mut Ui, title: &str, starts_open: bool, contents: impl FnOnce(&mut Ui)) {
    let header = egui::CollapsingHeader::new(RichText::new(title).strong().size(15.0))
        .default_open(starts_open);
    if let Some(body) = header.show_unindented(ui, contents).body_response {
        field_name::set(ui, body.rect, title);
    }
    ui.separator();
}
