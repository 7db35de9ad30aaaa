//! Colours, text sizes and spacing.

use bevy_egui::egui::{self, Color32, CornerRadius, FontId, Margin, Stroke, TextStyle, vec2};

use crate::app::input::THUMB_ROLL;

pub const GOLD: Color32 = Color32::from_rgb(244, 190, 72);
pub const GREY: Color32 = Color32::from_rgb(150, 155, 168);
pub const TEXT: Color32 = Color32::from_rgb(222, 225, 232);
pub const ERROR: Color32 = Color32::from_rgb(255, 132, 120);
/// The colour of whatever the user has picked or is about to change. No palette uses it.
pub const ACCENT: Color32 = Color32::from_rgb(104, 196, 255);
/// The colour of counted neighbours and of births.
pub const GREEN: Color32 = Color32::from_rgb(110, 255, 170);
/// The colour of deaths, dark enough to differ from gold and green in brightness alone.
pub const RED: Color32 = Color32::from_rgb(200, 36, 52);
pub const PANEL: Color32 = Color32::from_rgb(19, 21, 28);
const RAISED: Color32 = Color32::from_rgb(27, 30, 39);
const BORDER: Color32 = Color32::from_rgb(46, 50, 63);

pub const FIELD_MARGIN: Margin = Margin::symmetric(8, 5);

/// The smallest cell, in points, that a finger can pick from its neighbours.
pub const FINGER_CELL: f32 = 30.0;

pub fn apply(context: &egui::Context, is_for_thumbs: bool) {
    context.set_theme(egui::Theme::Dark);
    context.options_mut(|options| {
        // The zoom keys are the app's own shortcuts on the desktop, and the browser's in a page.
        options.zoom_with_keyboard = false;
        // A long press has no other meaning here, and one slow frame makes any press a long one.
        options.input_options.max_click_duration = f64::INFINITY;
        options.input_options.max_click_dist = if is_for_thumbs { THUMB_ROLL } else { 6.0 };
    });
    context.global_style_mut(|style| {
        let body = if is_for_thumbs { 15.0 } else { 14.0 };
        style.text_styles = [
            (TextStyle::Small, FontId::proportional(body - 2.0)),
            (TextStyle::Body, FontId::proportional(body)),
            (TextStyle::Button, FontId::proportional(body)),
            (TextStyle::Heading, FontId::proportional(body + 4.0)),
            (TextStyle::Monospace, FontId::monospace(body - 0.5)),
        ]
        .into();
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(8.0, 4.0);
        style.spacing.interact_size = if is_for_thumbs {
            vec2(44.0, 40.0)
        } else {
            vec2(36.0, 26.0)
        };
        style.spacing.scroll = egui::style::ScrollStyle::thin();
        style.spacing.window_margin = Margin::same(14);
        // By default egui cuts a long list off at 400 points, however tall the screen.
        style.spacing.default_area_size.y = 2000.0;
        style.interaction.selectable_labels = false;
        // Blinking and delayed tooltips need timers, which would either keep an idle app awake or never fire.
        style.visuals.text_cursor.blink = false;
        style.interaction.tooltip_delay = 0.0;
        style.interaction.show_tooltips_only_when_still = false;

        let visuals = &mut style.visuals;
        visuals.panel_fill = PANEL;
        visuals.window_fill = RAISED;
        visuals.extreme_bg_color = Color32::from_rgb(11, 12, 17);
        visuals.window_stroke = Stroke::new(1.0, BORDER);
        visuals.window_corner_radius = CornerRadius::same(10);
        visuals.hyperlink_color = ACCENT;
        visuals.error_fg_color = ERROR;
        visuals.weak_text_color = Some(GREY);
        visuals.selection.bg_fill = Color32::from_rgb(104, 82, 34);
        visuals.selection.stroke = Stroke::new(1.0, Color32::from_rgb(255, 232, 176));
        visuals.slider_trailing_fill = true;
        visuals.window_highlight_topmost = false;
        let widgets = &mut visuals.widgets;
        widgets.noninteractive.bg_stroke = Stroke::new(1.0, BORDER);
        for (widget, fill) in [
            (&mut widgets.noninteractive, PANEL),
            (&mut widgets.inactive, Color32::from_rgb(39, 43, 55)),
            (&mut widgets.open, Color32::from_rgb(48, 53, 68)),
            (&mut widgets.hovered, Color32::from_rgb(56, 62, 79)),
            (&mut widgets.active, Color32::from_rgb(70, 77, 98)),
        ] {
            widget.bg_fill = fill;
            widget.weak_bg_fill = fill;
            widget.corner_radius = CornerRadius::same(6);
            widget.fg_stroke.color = TEXT;
        }
        // Empty check boxes and radio buttons have only this fill to show them.
        widgets.inactive.bg_fill = Color32::from_rgb(62, 68, 86);
        widgets.active.fg_stroke.color = Color32::WHITE;
    });
}

/// Draws a ring around the focused widget, unless it is a text box, which has its own. Call this last in a pass.
pub fn draw_focus_ring(context: &egui::Context) {
    let focused = context.memory(|memory| memory.focused());
    if let Some(widget) = focused.and_then(|id| context.read_response(id))
        && !context.text_edit_focused()
        && widget.interact_rect.is_positive()
    {
        let painter = context.layer_painter(widget.layer_id);
        painter.rect_stroke(
            widget.interact_rect,
            6,
            (2.0, ACCENT),
            egui::StrokeKind::Outside,
        );
    }
}

pub fn bar() -> egui::Frame {
    egui::Frame::new()
        .fill(PANEL)
        .inner_margin(Margin::symmetric(10, 7))
}

pub fn sheet() -> egui::Frame {
    egui::Frame::new().fill(PANEL).inner_margin(Margin {
        left: 12,
        right: 4,
        top: 6,
        bottom: 0,
    })
}

/// The frame for anything that floats over the world.
pub fn card() -> egui::Frame {
    egui::Frame::new()
        .fill(RAISED)
        .stroke(Stroke::new(1.0, BORDER))
        .corner_radius(8)
        .inner_margin(Margin::symmetric(12, 8))
}
