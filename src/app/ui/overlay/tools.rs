//! Draws the tools over the world: previews, the selection, the drawing plane and a cell's neighbours.

use bevy_egui::egui::{self, Pos2, Rect, Stroke};
use life::{Pattern, Position};
use scene::Cut;
use session::editor::tools::{Explanation, Selection, Stamp, Tool};
use session::lessons::Progress;

use super::canvas::Canvas;
use super::{lanes, marks};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;

/// A preview with more cells than this shows only its bounding box.
const MAX_CELLS: usize = 3000;

pub fn tool_overlay_ui(
    ui: &egui::Ui,
    world: Rect,
    explanation: Option<&Explanation>,
    frame: &UiFrame,
) {
    let toolbox = &frame.tools.toolbox;
    let picture = &frame.snapshot.picture;
    let canvas = Canvas {
        painter: ui.painter_at(world),
        lens: frame.lens(),
    };
    if !picture.is_flat() && toolbox.uses_plane() {
        let mut sheet = picture.stage();
        for axis in (0..3).filter(|&axis| picture.walls[axis] == 0) {
            sheet.min[axis] -= 12;
            sheet.max[axis] += 12;
        }
        let plane = toolbox.plane.within(frame.shot.look.cut);
        let shown = Cut::region(frame.shot.look.cut);
        sheet.max =
            std::array::from_fn(|axis| sheet.max[axis].min(shown.max[axis]).max(sheet.min[axis]));
        canvas.plane(sheet, plane.axis, plane.at);
    }
    let ink = if toolbox.tool == Tool::Erase {
        theme::ERROR
    } else {
        theme::ACCENT
    };
    for &cell in toolbox.stroke.iter().take(10 * MAX_CELLS) {
        canvas.cell(cell, ink, 0.7);
    }
    if let Some(selection) = &toolbox.selection {
        draw_selection(&canvas, selection);
    }
    if let Some(corners) = toolbox.marquee {
        let [a, b] = corners.map(|pixel| Pos2::from(pixel) / ui.pixels_per_point());
        canvas.painter.rect(
            Rect::from_two_pos(a, b),
            0,
            theme::ACCENT.gamma_multiply(0.12),
            Stroke::new(1.0, theme::ACCENT),
            egui::StrokeKind::Middle,
        );
    }
    if let Some(explanation) = explanation {
        // The neighbours are fainter in 3D, where other cells must show through them.
        let opacity = if picture.is_flat() { 0.8 } else { 0.55 };
        for &cell in &explanation.live_neighbours {
            canvas.cell(cell, theme::GREEN, opacity);
        }
    }
    marks::draw_next_step(&canvas, frame.snapshot);
    if let Some(cell) = frame.lesson.and_then(Progress::wanted_cell) {
        marks::draw_ring(&canvas, cell);
    }
    match (toolbox.target, &toolbox.stamp) {
        (Some(target), Some(stamp)) => {
            draw_stamp(&canvas, stamp, target, frame);
            let forecast = frame.tools.preview.forecast();
            if let Some((_, cell)) = forecast.and_then(|forecast| forecast.contact) {
                marks::draw_ring(&canvas, cell);
            }
        }
        (Some(target), None) if toolbox.tool == Tool::Inspect => canvas.cell(target, ink, 0.7),
        (Some(target), None) if toolbox.tool != Tool::Select => canvas.cell(target, ink, 0.4),
        _ => {}
    }
}

fn draw_selection(canvas: &Canvas, selection: &Selection) {
    canvas.block(selection.bounds(), theme::ACCENT, 0.12);
    // After a rotation the box may also hold cells that are not selected, so the selected ones are outlined.
    let cells = selection
        .turned_cells()
        .filter(|cells| cells.cells().nth(MAX_CELLS).is_none());
    for cell in cells.into_iter().flat_map(Pattern::cells) {
        canvas.cell(cell.position, theme::ACCENT, 0.0);
    }
}

/// Draws the held pattern and its lanes where it would land. The pattern is red if it cannot be placed there.
fn draw_stamp(canvas: &Canvas, stamp: &Stamp, place: Position, frame: &UiFrame) {
    let topology = frame.snapshot.topology;
    for lane in frame
        .tools
        .preview
        .behaviour()
        .into_iter()
        .flat_map(|it| &it.lanes)
    {
        lanes::draw_lane(canvas, lane, place, topology.bounds());
    }
    let fits = stamp.fit_error(place, topology).is_none();
    let colour = if fits { theme::ACCENT } else { theme::ERROR };
    if stamp.cells_at(place).len() > MAX_CELLS {
        return canvas.block(stamp.bounds_at(place), colour, 0.3);
    }
    for cell in stamp.cells_at(place) {
        canvas.cell(
            topology.wrap(cell.position).unwrap_or(cell.position),
            colour,
            0.6,
        );
    }
}
