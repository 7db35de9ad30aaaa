//! A small marker in the corner of the view, which shows where x, y and z point.

use bevy::math::Vec3;
use bevy_egui::egui::{self, Align2, Color32, FontId, Rect, Ui};
use life::Axis;

use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;

const RADIUS: f32 = 25.0;
const ARM: f32 = 13.0;
const LETTER_GAP: f32 = 6.0;
const MARGIN: f32 = 8.0;

/// In a view smaller than this, the marker would lie under the status card or the camera's buttons.
const MIN_VIEW_SIZE: egui::Vec2 = egui::vec2(320.0, 170.0);

const COLOURS: [Color32; 3] = [
    Color32::from_rgb(198, 134, 134),
    Color32::from_rgb(134, 188, 146),
    Color32::from_rgb(128, 160, 200),
];

pub fn axes_ui(ui: &Ui, world: Rect, frame: &UiFrame) {
    let picture = &frame.snapshot.picture;
    // A tower gets no marker, because its vertical axis is time.
    if picture.is_tower || world.width() < MIN_VIEW_SIZE.x || world.height() < MIN_VIEW_SIZE.y {
        return;
    }
    let (count, [right, up, away]) = if picture.is_flat() {
        (2, [Vec3::X, Vec3::NEG_Y, Vec3::Z])
    } else {
        (3, frame.shot.axes())
    };
    let centre = world.left_bottom() + egui::vec2(1.0, -1.0) * (RADIUS + MARGIN);
    let painter = ui.painter_at(world);
    painter.circle_filled(centre, RADIUS, theme::PANEL.gamma_multiply(0.75));
    // The two arms in 2D start from a corner, so that together they are centred.
    let origin = centre - egui::Vec2::splat(if count == 2 { 0.5 * ARM } else { 0.0 });
    let mut furthest_first = Vec::from_iter(0..count);
    furthest_first.sort_by(|&a, &b| away[b].total_cmp(&away[a]));
    for axis in furthest_first {
        let direction = egui::vec2(right[axis], -up[axis]);
        let tip = origin + direction * ARM;
        painter.line_segment([origin, tip], (1.5, COLOURS[axis]));
        painter.text(
            tip + direction.normalized() * LETTER_GAP,
            Align2::CENTER_CENTER,
            Axis::ALL[axis],
            FontId::proportional(11.0),
            COLOURS[axis],
        );
    }
}
