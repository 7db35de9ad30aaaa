//! Hensel's letters, as little pictures of the neighbourhood to click.

use bevy_egui::egui::{self, Color32, Rect, Ui, Vec2, WidgetInfo, WidgetType};
use life::{Arrangement, CENTRE, NonTotalistic, Square, offset_of_bit};

use super::counts::{button_rows_ui, count_ui};
use crate::app::ui::theme;
use crate::app::ui::widgets::WithTooltip;

/// The counts on each row. The longest row has the count 4 and its thirteen letters.
const ROWS: [&[u8]; 5] = [&[0, 1, 2], &[3], &[4], &[5], &[6, 7, 8]];
const COLUMNS: usize = 14;
const HEIGHT: f32 = 30.0;

/// Shows the letters under the caller's survival heading, and returns the rule after any click.
pub(super) fn letters_ui(ui: &mut Ui, mut rule: NonTotalistic) -> NonTotalistic {
    half_ui(ui, &mut rule, CENTRE);
    ui.weak("Is born with");
    half_ui(ui, &mut rule, 0);
    rule
}

fn half_ui(ui: &mut Ui, rule: &mut NonTotalistic, centre: Square) {
    button_rows_ui(ui, COLUMNS, HEIGHT, |ui, size| {
        for counts in ROWS {
            ui.horizontal(|ui| {
                for &count in counts {
                    if count != counts[0] {
                        ui.add_space(size.x / 2.0);
                    }
                    count_and_letters_ui(ui, size, rule, centre, count);
                }
            });
        }
    });
}

/// Shows a count and its letters. Clicking the count toggles all of its letters.
fn count_and_letters_ui(
    ui: &mut Ui,
    size: Vec2,
    rule: &mut NonTotalistic,
    centre: Square,
    count: u8,
) {
    let all = || Arrangement::all_with(count);
    let has_all = all().all(|arrangement| rule.lives(arrangement.square | centre));
    if count_ui(ui, size, count, has_all) {
        *rule = all().fold(*rule, |rule, arrangement| {
            rule.with_outcome(centre, arrangement, !has_all)
        });
    }
    for arrangement in all().filter(|arrangement| arrangement.letter != ' ') {
        let lives = rule.lives(arrangement.square | centre);
        if picture_ui(ui, size, arrangement, centre, lives).clicked() {
            *rule = rule.with_outcome(centre, arrangement, !lives);
        }
    }
}

fn picture_ui(
    ui: &mut Ui,
    size: Vec2,
    arrangement: Arrangement,
    centre: Square,
    is_listed: bool,
) -> egui::Response {
    let response = ui.add_sized(
        size,
        egui::Button::new("").selected(is_listed).corner_radius(4),
    );
    let event = if centre == CENTRE {
        "Survives"
    } else {
        "Is born"
    };
    let name = format!("{event} with {}", arrangement.name());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_listed, &name));
    let pitch = ((size.x - 2.0) / 3.0).floor().min(6.0);
    let middle = (response.rect.center_top() + egui::vec2(0.0, 2.0 + 1.5 * pitch)).round();
    let ink = if is_listed {
        Color32::WHITE
    } else {
        theme::GREY
    };
    for bit in 0..9 {
        let [x, y, _] = offset_of_bit(bit);
        let colour = match (arrangement.square | centre) & 1 << bit {
            0 => Color32::from_black_alpha(110),
            CENTRE => theme::GOLD,
            _ => ink,
        };
        let cell = Rect::from_center_size(
            middle + egui::vec2(x as f32, y as f32) * pitch,
            Vec2::splat(pitch - 1.0),
        );
        ui.painter().rect_filled(cell, 0.0, colour);
    }
    let font = egui::FontId::proportional(10.0);
    ui.painter().text(
        response.rect.center_bottom(),
        egui::Align2::CENTER_BOTTOM,
        arrangement.letter,
        font,
        theme::TEXT,
    );
    response.tooltip(&name)
}
