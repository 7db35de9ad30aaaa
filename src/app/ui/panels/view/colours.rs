//! The View section's controls for the colouring, the palette and the backdrop.

use bevy_egui::egui::{self, Ui};
use scene::{Background, Colour, Colouring, Hex, Look, Palette};

use crate::app::ui::theme;
use crate::app::ui::widgets::{choice_ui, field_name, has_enter, is_escaped, row_ui, variant_ui};

pub(super) fn colours_ui(ui: &mut Ui, look: &mut Look) {
    row_ui(ui, "Colour by", |ui| variant_ui(ui, &mut look.colouring));
    let palettes = Palette::NAMED.map(|palette| (palette.into(), palette));
    row_ui(ui, "Palette", |ui| {
        choice_ui(ui, &mut look.palette, &palettes)
    });
    let mut colours = look.palette.colours();
    // Every colouring but State runs live cells through all three colours.
    let labels = if look.colouring == Colouring::State {
        ["Alive", "Fading", "Faded"]
    } else {
        ["First", "Middle", "Last"]
    };
    for (label, colour) in labels.into_iter().zip(&mut colours) {
        row_ui(ui, label, |ui| colour_ui(ui, label, colour));
    }
    if colours != look.palette.colours() {
        look.palette = Palette::own(colours);
    }

    let backgrounds = Background::NAMED.map(|background| (background.into(), background));
    row_ui(ui, "Backdrop", |ui| {
        choice_ui(ui, &mut look.background, &backgrounds)
    });
    let mut colour = look.background.colours().middle;
    row_ui(ui, "", |ui| colour_ui(ui, "Backdrop", &mut colour));
    if colour != look.background.colours().middle {
        look.background = Background::Own(Hex(colour));
    }
}

/// Shows a colour picker and a hex field. Typed text applies only when typing ends, since the start of an invalid
/// colour may be a valid one.
fn colour_ui(ui: &mut Ui, name: &str, colour: &mut Colour) {
    let mut picked = *colour;
    // The picker gets a copy, because it rounds a colour even when only showing it.
    if ui.color_edit_button_srgb(&mut picked).changed() {
        *colour = picked;
    }
    let id = egui::Id::new(("hex", name));
    let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
    let mut text = typed.unwrap_or_else(|| format!("#{}", Hex(*colour)));
    let is_wrong = text.parse::<Hex>().is_err();
    let field = egui::TextEdit::singleline(&mut text)
        .font(egui::TextStyle::Monospace)
        .text_color_opt(is_wrong.then_some(theme::ERROR))
        .char_limit(12)
        .desired_width(80.0)
        .margin(theme::FIELD_MARGIN);
    let response = ui.add(field);
    field_name::give(ui, response.rect, &format!("{name} colour"));
    if response.lost_focus() && !is_escaped(&response) {
        match text.parse() {
            Ok(Hex(typed)) => *colour = typed,
            Err(_) if has_enter(&response) => response.request_focus(),
            Err(_) => {}
        }
    }
    if response.has_focus() {
        ui.data_mut(|data| data.insert_temp(id, text));
    }
}
