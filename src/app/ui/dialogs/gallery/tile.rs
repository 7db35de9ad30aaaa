//! A gallery tile, which shows one preset or object, and the footer that describes it.

use bevy_egui::egui::{
    self, Color32, Label, Rect, Response, RichText, Sense, Stroke, StrokeKind, TextStyle, Ui,
    WidgetInfo, WidgetType,
};
use life::with_separators;
use scene::Preset;

use super::thumbnails::{Subject, THUMBNAIL_SIZE, Thumbnails};
use crate::app::simulation::Object;
use crate::app::ui::theme;

const CORNER: u8 = 8;
const NAME_HEIGHT: f32 = 22.0;
const DETAIL_HEIGHT: f32 = 18.0;

pub(super) struct Tile {
    subject: Subject,
    name: String,
    /// A smaller line under the name.
    detail: Option<String>,
    /// A label in a corner of the thumbnail.
    badge: Option<String>,
}

impl Tile {
    pub fn of_preset(index: usize) -> Self {
        Self {
            subject: Subject::Preset(index),
            name: Preset::all()[index].name.clone(),
            detail: None,
            badge: None,
        }
    }

    pub fn of_object(object: &Object) -> Self {
        Self {
            subject: Subject::Object(object.id),
            name: object.name(),
            detail: Some(object.period_and_size()),
            badge: Some(match object.count {
                Some(count) => format!("× {}", with_separators(count)),
                None => object.rule.to_string(),
            }),
        }
    }

    pub fn height(width: f32, has_detail: bool) -> f32 {
        picture_height(width) + NAME_HEIGHT + if has_detail { DETAIL_HEIGHT } else { 0.0 }
    }

    pub fn ui(
        &self,
        ui: &Ui,
        area: Rect,
        is_highlighted: bool,
        thumbnails: &mut Thumbnails,
    ) -> Response {
        // The id comes from the subject, so that a tile that moves during a click is not mistaken for another.
        let response = ui.interact(area, egui::Id::new(self.subject), Sense::CLICK);
        response.widget_info(|| {
            WidgetInfo::selected(WidgetType::Button, true, is_highlighted, self.label())
        });
        if !ui.is_rect_visible(area) {
            return response;
        }
        let painter = ui.painter();
        let width = area.width();
        let picture = Rect::from_min_size(area.min, egui::vec2(width, picture_height(width)));
        match thumbnails.get(self.subject) {
            Some(texture) => egui::Image::new((texture, picture.size()))
                .corner_radius(CORNER)
                .paint_at(ui, picture),
            None => _ = painter.rect_filled(picture, CORNER, theme::PANEL),
        }
        let line = |text: &str, style: TextStyle, width: f32| {
            egui::WidgetText::from(text).into_galley(
                ui,
                Some(egui::TextWrapMode::Truncate),
                width,
                style,
            )
        };
        if let Some(badge) = &self.badge {
            let text = line(badge, TextStyle::Small, width - 16.0);
            let corner = picture.left_bottom() + egui::vec2(8.0, -5.0 - text.size().y);
            let backing = Rect::from_min_size(corner, text.size()).expand2(egui::vec2(4.0, 1.0));
            painter.rect_filled(backing, 4, Color32::from_black_alpha(150));
            painter.galley(corner, text, theme::GREY);
        }
        if is_highlighted || response.hovered() {
            let colour = if is_highlighted {
                theme::GOLD
            } else {
                theme::TEXT
            };
            painter.rect_stroke(
                picture,
                CORNER,
                Stroke::new(2.0, colour),
                StrokeKind::Inside,
            );
        }
        let name = line(&self.name, TextStyle::Body, width);
        painter.galley(
            picture.left_bottom() + egui::vec2(2.0, 3.0),
            name,
            theme::TEXT,
        );
        if let Some(detail) = &self.detail {
            let corner = picture.left_bottom() + egui::vec2(2.0, NAME_HEIGHT - 1.0);
            painter.galley(corner, line(detail, TextStyle::Small, width), theme::GREY);
        }
        response
    }

    fn label(&self) -> String {
        match &self.detail {
            Some(detail) => format!("{}. {detail}", self.name),
            None => self.name.clone(),
        }
    }
}

fn picture_height(width: f32) -> f32 {
    (width * THUMBNAIL_SIZE.y / THUMBNAIL_SIZE.x).round()
}

pub(super) const PRESET_FOOTER_HEIGHT: f32 = 30.0;
pub(super) const OBJECT_FOOTER_HEIGHT: f32 = 66.0;

pub(super) fn preset_footer_ui(ui: &mut Ui, preset: &Preset) {
    ui.horizontal(|ui| {
        ui.label(RichText::new(&preset.name).color(theme::GOLD));
        ui.add(Label::new(&preset.description).truncate());
    });
}

pub(super) fn object_footer_ui(ui: &mut Ui, object: &Object) {
    ui.spacing_mut().interact_size.y = 18.0;
    ui.spacing_mut().item_spacing.y = 2.0;
    ui.horizontal(|ui| {
        ui.label(RichText::new(object.name()).color(theme::GOLD));
        let credit = object.credit_text().unwrap_or_default();
        ui.add(Label::new(format!("{}. {credit}", object.period_and_size())).truncate());
    });
    ui.add(Label::new(RichText::new(object.rules_text()).weak()).truncate());
    if let Some(code) = &object.code {
        ui.horizontal(|ui| {
            ui.weak("Ctrl+C copies");
            ui.add(Label::new(RichText::new(code).monospace()).truncate());
        });
    }
}
