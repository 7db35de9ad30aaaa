//! Small pieces that the panels share.

use bevy_egui::egui::text::LayoutJob;
use bevy_egui::egui::{self, Button, Response, RichText, Ui, WidgetText};

use super::Frame;
use crate::app::action::Action;

impl Frame<'_> {
    /// Emits `action` on a click, and names its keys in a tooltip.
    pub fn act(&mut self, mut response: Response, action: Action) -> Response {
        if let Some(tooltip) = action.tooltip().filter(|_| !self.is_touched) {
            response = response.on_hover_text(&tooltip).on_disabled_hover_text(tooltip);
        }
        if response.clicked() {
            // Enter, unlike a click, would leave its menu open.
            egui::Popup::close_all(&response.ctx);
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

    /// Whether Enter ended the typing. A phone's keyboard hides what that would do, so there it
    /// is left to a button.
    pub fn is_entered(&self, field: &Response) -> bool {
        let has_enter = field.ctx.input(|input| input.key_pressed(egui::Key::Enter));
        field.lost_focus() && has_enter && !self.is_touched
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
            self.title_bar(ui, title);
            fitting_screen_ui(ui, 110.0, |ui| contents(ui, self));
        });
    }

    pub fn title_bar(&mut self, ui: &mut Ui, title: &str) {
        ui.horizontal(|ui| {
            ui.heading(title);
            ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
                self.button(ui, "🗙", Action::Close);
            });
        });
        ui.separator();
    }
}

fn button<'a>(ui: &Ui, label: impl Into<WidgetText>) -> Button<'a> {
    Button::new((egui::Atom::grow(), label.into(), egui::Atom::grow()))
        .gap(0.0)
        .min_size(ui.spacing().interact_size)
}

/// Scrolls only where the contents and `margin` together are taller than the screen.
pub fn fitting_screen_ui(ui: &mut Ui, margin: f32, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.ctx().content_rect().height() - margin).max(1.0);
    egui::ScrollArea::vertical().min_scrolled_height(height).max_height(height).show(ui, |ui| {
        contents(ui);
        scroll_to_focus(ui);
    });
}

/// Fills a side panel, and scrolls where it must. Returns the scroll area's id.
pub fn sheet_ui(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) -> egui::Id {
    let area = egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| {
        ui.set_width((ui.available_width() - 8.0).max(1.0));
        contents(ui);
        ui.add_space(8.0);
        scroll_to_focus(ui);
    });
    area.id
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

/// A name, and a smaller line under it.
pub fn two_lines(ui: &Ui, first: RichText, second: RichText) -> LayoutJob {
    let mut text = LayoutJob::default();
    for part in [first, RichText::new("\n"), second.small()] {
        part.append_to(&mut text, ui.style(), egui::FontSelection::Default, egui::Align::Min);
    }
    text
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

/// Whether the user has finished with a value that is dear to apply, and has not cancelled it.
pub fn is_settled(response: &Response) -> bool {
    let has_ended = response.drag_stopped() || response.lost_focus();
    (has_ended || (response.changed() && !is_held(response))) && !is_escaped(response)
}

pub fn is_escaped(response: &Response) -> bool {
    response.ctx.input(|input| input.key_pressed(egui::Key::Escape))
}

/// Whether a value is being dragged or typed.
pub fn is_held(response: &Response) -> bool {
    let is_typed_in = response.has_focus() && response.ctx.text_edit_focused();
    response.dragged() || response.is_pointer_button_down_on() || is_typed_in
}

/// Goes last in a scroll area, and brings into view whatever Tab has reached in it.
pub fn scroll_to_focus(ui: &Ui) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    if let Some(widget) = focused.filter(Response::gained_focus)
        && widget.layer_id == ui.layer_id()
        && !widget.interact_rect.contains_rect(widget.rect)
    {
        ui.scroll_to_rect(widget.rect, Some(egui::Align::Center));
    }
}
