//! The states of a cyclic rule or a table, as colours to click.

use bevy_egui::egui::{self, Color32, RichText, Ui};
use life::{Family, Rule};
use scene::{Look, state_colour};

use super::{WithTooltip, menu_button_ui, scroll_to_fit_ui};
use crate::app::ui::theme;

/// Shows a swatch for every state but 0, which is empty space. Returns the state that was clicked.
pub fn swatches_ui(
    ui: &mut Ui,
    rule: &Rule,
    look: &Look,
    is_highlighted: impl Fn(u8) -> bool,
) -> Option<u8> {
    let mut clicked = None;
    ui.spacing_mut().item_spacing = egui::Vec2::splat(3.0);
    ui.spacing_mut().button_padding.x = 2.0;
    for state in (1..rule.states()).map(|state| state as u8) {
        let [red, green, blue] = state_colour(rule, state, look).unwrap_or_default();
        let colour = Color32::from_rgb(red, green, blue);
        let [fill, ink] = match is_highlighted(state) {
            true if colour.intensity() > 0.45 => [colour, Color32::BLACK],
            true => [colour, Color32::WHITE],
            false => [colour.gamma_multiply(0.16), theme::TEXT],
        };
        let side = ui.spacing().interact_size.y;
        let button = egui::Button::new(RichText::new(state.to_string()).color(ink))
            .fill(fill)
            .stroke((1.5, colour))
            .min_size(egui::Vec2::splat(side));
        if ui.add(button).tooltip(&state_label(rule, state)).clicked() {
            clicked = Some(state);
        }
    }
    clicked
}

/// Puts the swatches in a menu, for a rule with too many states to lay out.
pub fn menu_of_swatches_ui(ui: &mut Ui, label: String, contents: impl FnOnce(&mut Ui)) {
    menu_button_ui(ui, egui::Button::new(label), |ui| {
        ui.set_max_width(280.0);
        scroll_to_fit_ui(ui, 160.0, |ui| _ = ui.horizontal_wrapped(contents));
    });
}

pub fn state_label(rule: &Rule, state: u8) -> String {
    match rule.family() {
        Family::Table(table) if let Some(name) = table.state_name(state) => {
            format!("State {state}: {name}")
        }
        _ => format!("State {state}"),
    }
}
