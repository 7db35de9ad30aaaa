//! A totalistic rule's neighbour counts, as buttons.

use bevy_egui::egui::{self, RichText, Ui};
use life::Totalistic;

/// Shows the counts under the caller's survival heading, and returns the rule after any click.
pub(super) fn counts_ui(ui: &mut Ui, mut rule: Totalistic) -> Totalistic {
    if let Some(count) = grid_ui(ui, rule.max_neighbours(), |count| rule.survives(count)) {
        rule = rule.toggling_survival(count);
    }
    ui.weak("Is born with");
    if let Some(count) = grid_ui(ui, rule.max_neighbours(), |count| rule.is_born(count)) {
        rule = rule.toggling_birth(count);
    }
    rule
}

/// Lays out rows of buttons that fill the panel. `contents` is given the size of one button.
pub(super) fn button_rows_ui(
    ui: &mut Ui,
    columns: usize,
    height: f32,
    contents: impl FnOnce(&mut Ui, egui::Vec2),
) {
    const GAP: f32 = 2.0;
    let width = (ui.available_width() + GAP) / columns as f32 - GAP;
    let size = egui::vec2(width.floor().max(1.0), height);
    ui.scope(|ui| {
        let spacing = ui.spacing_mut();
        spacing.item_spacing = egui::Vec2::splat(GAP);
        spacing.button_padding = egui::Vec2::ZERO;
        spacing.interact_size = size;
        contents(ui, size);
    });
}

/// Shows one count's button, and returns whether it was clicked.
pub(super) fn count_ui(ui: &mut Ui, size: egui::Vec2, count: u8, is_listed: bool) -> bool {
    let button = egui::Button::new(RichText::new(count.to_string()).small()).selected(is_listed);
    ui.add_sized(size, button.corner_radius(4)).clicked()
}

/// Shows a button for each count up to `most`, and returns the count that was clicked.
fn grid_ui(ui: &mut Ui, most: u8, is_listed: impl Fn(u8) -> bool) -> Option<u8> {
    const COLUMNS: usize = 9;
    let mut clicked = None;
    button_rows_ui(
        ui,
        COLUMNS,
        ui.spacing().interact_size.y - 5.0,
        |ui, size| {
            for row in Vec::from_iter(0..=most).chunks(COLUMNS) {
                ui.horizontal(|ui| {
                    for &count in row {
                        if count_ui(ui, size, count, is_listed(count)) {
                            clicked = Some(count);
                        }
                    }
                });
            }
        },
    );
    clicked
}
