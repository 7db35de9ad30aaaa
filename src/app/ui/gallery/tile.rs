//! One preset in the gallery.

use bevy_egui::egui::{
    self, Rect, Response, Sense, Stroke, StrokeKind, Ui, WidgetInfo, WidgetType,
};

use crate::app::ui::theme;
use crate::app::ui::thumbnails::{THUMBNAIL_SIZE, Thumbnails};
use crate::scene::Preset;

const CORNER: u8 = 8;
const NAME_HEIGHT: f32 = 22.0;

pub(super) fn tile_ui(
    ui: &mut Ui,
    index: usize,
    width: f32,
    is_lit: bool,
    thumbnails: &mut Thumbnails,
) -> Response {
    let name = &Preset::all()[index].name;
    let picture_size = egui::vec2(width, (width * THUMBNAIL_SIZE.y / THUMBNAIL_SIZE.x).round());
    let (area, response) =
        ui.allocate_exact_size(picture_size + egui::vec2(0.0, NAME_HEIGHT), Sense::CLICK);
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_lit, name));
    if !ui.is_rect_visible(area) {
        return response;
    }
    let picture = Rect::from_min_size(area.min, picture_size);
    match thumbnails.get(index) {
        Some(texture) => egui::Image::new((texture, picture_size))
            .corner_radius(CORNER)
            .paint_at(ui, picture),
        None => _ = ui.painter().rect_filled(picture, CORNER, theme::PANEL),
    }
    if is_lit || response.hovered() {
        let colour = if is_lit { theme::GOLD } else { theme::TEXT };
        ui.painter().rect_stroke(
            picture,
            CORNER,
            Stroke::new(2.0, colour),
            StrokeKind::Inside,
        );
    }
    let text = egui::WidgetText::from(name);
    let text = text.into_galley(
        ui,
        Some(egui::TextWrapMode::Truncate),
        width,
        egui::TextStyle::Body,
    );
    ui.painter().galley(
        picture.left_bottom() + egui::vec2(2.0, 3.0),
        text,
        theme::TEXT,
    );
    response
}
