//! A diagram of a cube's 26 neighbours as three layers of nine, in which the counted neighbours are numbered.

use bevy_egui::egui::{
    self, Align2, Color32, FontId, Rect, Sense, Ui, Vec2, WidgetInfo, WidgetType,
};
use session::editor::tools::Neighbour;

use crate::app::ui::theme;

const NAMES: [&str; 3] = ["Above", "Level", "Below"];
const GAP: f32 = 8.0;

/// Draws the diagram. `side` is the side of one cell, in points.
pub fn neighbour_layers_ui(ui: &mut Ui, layers: &[[Neighbour; 9]; 3], side: f32) {
    let name_size = (0.7 * side).clamp(10.0, 12.0);
    let size = egui::vec2(9.0 * side + 2.0 * GAP, 3.0 * side + name_size + 4.0);
    let (area, response) = ui.allocate_exact_size(size, Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(WidgetType::Label, true, in_words(layers)));
    let painter = ui.painter();
    let mut counted = 0;
    for (index, layer) in layers.iter().enumerate() {
        let corner = area.min + egui::vec2(index as f32 * (3.0 * side + GAP), 0.0);
        for (place, &neighbour) in layer.iter().enumerate() {
            let offset = egui::vec2((place % 3) as f32, (place / 3) as f32) * side;
            let square = Rect::from_min_size(corner + offset, Vec2::splat(side - 1.0));
            painter.rect_filled(square, 2, colour_of(neighbour));
            if neighbour == Neighbour::Counted {
                counted += 1;
                let font = FontId::monospace((0.68 * side).round());
                painter.text(
                    square.center(),
                    Align2::CENTER_CENTER,
                    counted,
                    font,
                    Color32::BLACK,
                );
            }
        }
        let under = corner + egui::vec2(1.5 * side, 3.0 * side + 1.0);
        let font = FontId::proportional(name_size);
        painter.text(under, Align2::CENTER_TOP, NAMES[index], font, theme::GREY);
    }
}

fn colour_of(neighbour: Neighbour) -> Color32 {
    match neighbour {
        Neighbour::Itself => theme::ACCENT,
        Neighbour::Counted => theme::GREEN,
        Neighbour::Ignored => Color32::from_gray(120),
        Neighbour::Empty => Color32::from_rgb(46, 50, 63),
        Neighbour::Unseen => Color32::TRANSPARENT,
    }
}

fn in_words(layers: &[[Neighbour; 9]; 3]) -> String {
    let [above, level, below] =
        layers.map(|layer| layer.iter().filter(|&&it| it == Neighbour::Counted).count());
    format!("{above} above, {level} level and {below} below")
}
