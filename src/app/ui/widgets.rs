//! Small pieces that the panels share.

use bevy_egui::egui::{self, Button, Response, Ui, WidgetText};

use super::Frame;
use crate::app::action::Action;

impl Frame<'_> {
    /// Emits `action` on a click, and names its keys in a tooltip.
    pub fn act(&mut self, mut response: Response, action: Action) -> Response {
        if let Some(tooltip) =
            action.tooltip().filter(|_| !response.ctx.input(|input| input.has_touch_screen()))
        {
            response = response.on_hover_text(&tooltip).on_disabled_hover_text(tooltip);
        }
        if response.clicked() {
            self.actions.push(action);
        }
        response
    }

    pub fn button(
        &mut self,
        ui: &mut Ui,
        label: impl Into<WidgetText>,
        action: Action,
    ) -> Response {
        self.button_if(ui, true, label, action)
    }

    pub fn button_if(
        &mut self,
        ui: &mut Ui,
        is_enabled: bool,
        label: impl Into<WidgetText>,
        action: Action,
    ) -> Response {
        self.act(ui.add_enabled(is_enabled, button(ui, label)), action)
    }

    /// A button that is lit while `is_on`.
    pub fn switch(
        &mut self,
        ui: &mut Ui,
        is_on: bool,
        label: impl Into<WidgetText>,
        action: Action,
    ) -> Response {
        self.act(ui.add(button(ui, label).selected(is_on)), action)
    }

    /// A window in the middle of the screen. Its x closes it.
    pub fn dialog(
        &mut self,
        context: &egui::Context,
        title: &str,
        width: f32,
        contents: impl FnOnce(&mut Ui, &mut Self),
    ) {
        let width = width.min(context.content_rect().width() - 44.0).max(1.0);
        let window =
            egui::Window::new(title).resizable(false).anchor(egui::Align2::CENTER_CENTER, [0.0; 2]);
        // egui's own title bar has an x too small for a thumb.
        window.title_bar(false).min_width(width).max_width(width).show(context, |ui| {
            ui.horizontal(|ui| {
                ui.heading(title);
                ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                    self.button(ui, "🗙", Action::Close);
                });
            });
            ui.separator();
            contents(ui, self);
        });
    }
}

fn button<'a>(ui: &Ui, label: impl Into<WidgetText>) -> Button<'a> {
    Button::new((egui::Atom::grow(), label.into(), egui::Atom::grow()))
        .gap(0.0)
        .min_size(ui.spacing().interact_size)
}

/// One lit button among several. Returns whether the choice changed.
pub fn choice_ui<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, choices: &[(&str, T)]) -> bool {
    let before = *chosen;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for &(word, choice) in choices {
            if ui.add(Button::new(capitalised(word)).selected(*chosen == choice)).clicked() {
                *chosen = choice;
            }
        }
    });
    *chosen != before
}

/// A button that is lit while its value is true, and flips it.
pub fn toggle_ui(ui: &mut Ui, is_on: &mut bool, label: &str) -> Response {
    let mut response = ui.add(Button::new(label).selected(*is_on));
    if response.clicked() {
        *is_on ^= true;
        response.mark_changed();
    }
    response
}

pub fn row_ui<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_top(|ui| {
        let size = egui::vec2(66.0, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(egui::Align::Center), |ui| {
            ui.set_min_size(size);
            ui.weak(label);
        });
        // The label stays level with the first line, and each line is centred on itself.
        ui.horizontal(contents).inner
    });
    row.inner
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters.next().into_iter().flat_map(char::to_uppercase).chain(characters).collect()
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    let digits = number.to_string();
    digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect::<Vec<_>>().join(",")
}

/// Whether the user has finished with a number that is dear to apply.
pub fn is_settled(response: &Response) -> bool {
    response.drag_stopped() || response.lost_focus() || (response.changed() && !is_held(response))
}

pub fn is_held(response: &Response) -> bool {
    response.dragged() || response.is_pointer_button_down_on() || response.has_focus()
}
