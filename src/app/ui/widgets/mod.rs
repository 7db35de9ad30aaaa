//! Small widgets and helpers that the panels share.

pub mod field_name;
mod neighbour_layers;
mod swatches;
mod text_input;

use std::ops::RangeInclusive;

use bevy::math::UVec2;
use bevy_egui::egui::containers::menu::MenuButton;
use bevy_egui::egui::emath::Numeric;
use bevy_egui::egui::text::{CCursor, CCursorRange, LayoutJob};
use bevy_egui::egui::{
    self, Area, Button, Context, Rect, Response, RichText, TextEdit, Tooltip, Ui,
};
use life::with_separators;
pub use neighbour_layers::neighbour_layers_ui;
pub use swatches::{menu_of_swatches_ui, state_label, swatches_ui};
pub(super) use text_input::plugin;

use super::theme;

/// Shows `contents` in a scroll area, which scrolls only if the contents and `margin` together are taller than the
/// screen.
pub fn scroll_to_fit_ui(ui: &mut Ui, margin: f32, contents: impl FnOnce(&mut Ui)) {
    let height = (ui.ctx().content_rect().height() - margin).max(1.0);
    egui::ScrollArea::vertical()
        .min_scrolled_height(height)
        .max_height(height)
        .show(ui, |ui| {
            contents(ui);
            scroll_to_focus(ui);
        });
}

/// A button that opens a menu.
pub fn menu_button_ui(ui: &mut Ui, button: Button, contents: impl FnOnce(&mut Ui)) {
    // The inner function is not generic, so that the web build holds one copy of egui's menu code.
    #[inline(never)]
    fn show(ui: &mut Ui, button: Button, contents: Box<dyn FnOnce(&mut Ui) + '_>) {
        MenuButton::from_button(button).ui(ui, contents);
    }
    show(ui, button, Box::new(contents));
}

/// Fills a side panel, and scrolls where it must. Returns the scroll area's id.
pub fn sheet_ui(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) -> egui::Id {
    let area = egui::ScrollArea::vertical()
        .id_salt(name)
        .auto_shrink(false)
        .show(ui, |ui| {
            ui.set_width((ui.available_width() - 8.0).max(1.0));
            contents(ui);
            ui.add_space(8.0);
            scroll_to_focus(ui);
        });
    area.id
}

/// Shows a row of buttons with the chosen one highlighted. Returns whether the choice changed.
pub fn choice_ui<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, choices: &[(&str, T)]) -> bool {
    let before = *chosen;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for &(word, choice) in choices {
            if ui
                .add(Button::new(capitalised(word)).selected(*chosen == choice))
                .clicked()
            {
                *chosen = choice;
            }
        }
    });
    *chosen != before
}

/// Shows a [`choice_ui`] among all the variants of an enum.
pub fn variant_ui<T>(ui: &mut Ui, chosen: &mut T) -> bool
where
    T: strum::VariantArray + Into<&'static str> + Copy + PartialEq,
{
    let choices: Vec<_> = T::VARIANTS
        .iter()
        .map(|&choice| (choice.into(), choice))
        .collect();
    choice_ui(ui, chosen, &choices)
}

/// A button that toggles its value, and is highlighted while the value is true.
pub fn toggle_ui(ui: &mut Ui, is_on: &mut bool, label: &str) -> Response {
    let mut response = ui.add(Button::new(label).selected(*is_on));
    if response.clicked() {
        *is_on = !*is_on;
        response.mark_changed();
    }
    response
}

/// A check box with square corners. With the theme's round ones, a box this small would look like a radio button.
pub fn checkbox_ui(ui: &mut Ui, is_on: &mut bool, label: &str) -> Response {
    // The style is restored by hand, because a scope would not wrap onto the next line.
    let usual = ui.style().clone();
    let widgets = &mut ui.visuals_mut().widgets;
    for widget in [
        &mut widgets.inactive,
        &mut widgets.hovered,
        &mut widgets.active,
    ] {
        widget.corner_radius = egui::CornerRadius::same(1);
        widget.bg_stroke = egui::Stroke::new(1.0, theme::GREY);
    }
    let response = ui.checkbox(is_on, label);
    ui.set_style(usual);
    response
}

pub fn row_ui<R>(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal_top(|ui| {
        let size = egui::vec2(66.0, ui.spacing().interact_size.y);
        ui.allocate_ui_with_layout(
            size,
            egui::Layout::left_to_right(egui::Align::Center),
            |ui| {
                ui.set_min_size(size);
                ui.weak(label);
            },
        );
        // The label stays level with the first line, and each line is centred on itself.
        ui.horizontal(contents).inner
    });
    field_name::set(ui, row.response.rect, label);
    row.inner
}

/// A choice among sizes in pixels.
pub fn size_ui(ui: &mut Ui, size: &mut UVec2, choices: &[(&str, UVec2)]) {
    row_ui(ui, "Size", |ui| {
        choice_ui(ui, size, choices);
    });
    row_ui(ui, "", |ui| {
        ui.weak(format!("{} x {} pixels", size.x, size.y))
    });
}

/// A labelled row filled by a slider.
pub fn slider_ui<T: Numeric>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    range: RangeInclusive<T>,
    unit: &str,
) -> Response {
    row_ui(ui, label, |ui| {
        ui.spacing_mut().slider_width = (ui.available_width() - 78.0).max(1.0);
        let slider = egui::Slider::new(value, range).clamping(egui::SliderClamping::Edits);
        ui.add(slider.suffix(unit))
    })
}

/// Lays out a name with a smaller line under it.
pub fn two_lines(ui: &Ui, first: RichText, second: RichText) -> LayoutJob {
    let mut text = LayoutJob::default();
    for part in [first, RichText::new("\n"), second.small()] {
        part.append_to(
            &mut text,
            ui.style(),
            egui::FontSelection::Default,
            egui::Align::Min,
        );
    }
    text
}

pub fn counted(count: u64, noun: &str) -> String {
    format!(
        "{} {noun}{}",
        with_separators(count),
        if count == 1 { "" } else { "s" }
    )
}

/// An error as a sentence, with a capital letter and a full stop.
pub fn sentence(error: impl std::fmt::Display) -> String {
    format!("{}.", capitalised(&error.to_string()))
}

pub fn capitalised(text: &str) -> String {
    let mut characters = text.chars();
    characters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(characters)
        .collect()
}

/// Whether the user has finished editing a value without cancelling. Values that are slow to apply wait for this.
pub fn is_edit_finished(response: &Response) -> bool {
    let has_ended = response.drag_stopped() || response.lost_focus();
    (has_ended || (response.changed() && !is_being_edited(response)))
        && !is_escape_pressed(response)
}

pub fn is_enter_pressed(response: &Response) -> bool {
    response
        .ctx
        .input(|input| input.key_pressed(egui::Key::Enter))
}

pub fn is_escape_pressed(response: &Response) -> bool {
    response
        .ctx
        .input(|input| input.key_pressed(egui::Key::Escape))
}

/// Whether a value is being dragged or typed.
pub fn is_being_edited(response: &Response) -> bool {
    let is_typed_in = response.has_focus() && response.ctx.text_edit_focused();
    response.dragged() || response.is_pointer_button_down_on() || is_typed_in
}

/// Scrolls to the widget that Tab has just reached. Call this last in a scroll area.
pub fn scroll_to_focus(ui: &Ui) {
    let focused = ui
        .memory(|memory| memory.focused())
        .and_then(|id| ui.ctx().read_response(id));
    if let Some(widget) = focused.filter(Response::gained_focus)
        && widget.layer_id == ui.layer_id()
        && !widget.interact_rect.contains_rect(widget.rect)
    {
        ui.scroll_to_rect(widget.rect, Some(egui::Align::Center));
    }
}

/// Whether a dialog's main field should take the focus: no widget has it, and taking it would not raise a phone's
/// keyboard.
pub fn should_take_focus(ui: &Ui, uses_touch: bool) -> bool {
    !uses_touch && ui.memory(|memory| memory.focused().is_none())
}

/// Focuses a field and selects its first characters, so that typing replaces them and keeps the rest.
pub fn select_start(field: &Response, characters: usize) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(
        CCursor::new(0),
        CCursor::new(characters),
    )));
    state.store(&field.ctx, field.id);
    field.request_focus();
}

pub trait WithTooltip {
    /// Shows the text while the pointer rests on the widget, even a disabled one.
    fn tooltip(self, text: &str) -> Self;
}

impl WithTooltip for Response {
    // One shared copy of egui's generic tooltip code keeps the web build small.
    #[inline(never)]
    fn tooltip(self, text: &str) -> Self {
        let tooltip = match self.enabled() {
            true => Tooltip::for_enabled(&self),
            false => Tooltip::for_disabled(&self),
        };
        tooltip.show(|ui| {
            // A tooltip whose text changes would otherwise keep its narrowest width.
            ui.set_max_width(ui.spacing().tooltip_width);
            ui.label(text);
        });
        self
    }
}

/// Shows a floating area, and returns the rectangle that it covers. The function is not generic, so that the web build
/// holds one copy of egui's area code.
#[inline(never)]
pub fn area_ui(area: Area, context: &Context, contents: &mut dyn FnMut(&mut Ui)) -> Rect {
    area.show(context, contents).response.rect
}
