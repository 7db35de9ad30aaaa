//! What the tools draw over the world: previews, the selection, the plane and a cell's neighbours.
//!
//! It ignores depth, so that cells inside a solid show too.

use bevy_egui::egui::{self, Color32, Pos2, Rect, Shape, Stroke};

use super::frame::UiFrame;
use super::theme;
use crate::editor::tools::{Explanation, Lens, Selection, Stamp, Tool};
use crate::life::{Axis, Bounds, Pattern, Position, Topology};
use crate::render::WindowLens;
use crate::scene::Cut;

/// A larger preview shows only its box.
const MAX_CELLS: usize = 3000;

const NEIGHBOUR: Color32 = Color32::from_rgb(110, 255, 170);

struct Canvas {
    painter: egui::Painter,
    lens: WindowLens,
}

pub(super) fn overlay_ui(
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
    if !picture.is_flat() && (toolbox.tool == Tool::Draw || toolbox.stamp.is_some()) {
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
        canvas.selection(selection);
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
        for &cell in &explanation.live_neighbours {
            canvas.cell(cell, NEIGHBOUR, 0.45);
        }
    }
    match (toolbox.target, &toolbox.stamp) {
        (Some(target), Some(stamp)) => canvas.stamp(stamp, target, frame.snapshot.topology),
        (Some(target), None) if toolbox.tool != Tool::Select => canvas.cell(target, ink, 0.4),
        _ => {}
    }
}

impl Canvas {
    fn point(&self, cell: Position, within: [f32; 3]) -> Option<Pos2> {
        let point = Pos2::from(self.lens.pixel(cell, within)?) / self.painter.pixels_per_point();
        // Far outside the window, drawing loses all precision.
        Some(point.clamp(Pos2::new(-1e5, -1e5), Pos2::new(1e5, 1e5)))
    }

    fn cell(&self, cell: Position, colour: Color32, opacity: f32) {
        self.block(Bounds::of_cell(cell), colour, opacity);
    }

    fn selection(&self, selection: &Selection) {
        self.block(selection.bounds(), theme::ACCENT, 0.12);
        // After a turn, the box may also hold cells that are not selected.
        let cells = selection
            .turned_cells()
            .filter(|cells| cells.cells().nth(MAX_CELLS).is_none());
        for cell in cells.into_iter().flat_map(Pattern::cells) {
            self.cell(cell.position, theme::ACCENT, 0.0);
        }
    }

    /// Where its cells would land, or in red if it cannot be put down there.
    fn stamp(&self, stamp: &Stamp, place: Position, topology: Topology) {
        let fits = stamp.misfit(place, topology).is_none();
        let colour = if fits { theme::ACCENT } else { theme::ERROR };
        if stamp.cells_at(place).len() > MAX_CELLS {
            return self.block(stamp.bounds_at(place), colour, 0.3);
        }
        for cell in stamp.cells_at(place) {
            self.cell(
                topology.wrap(cell.position).unwrap_or(cell.position),
                colour,
                0.6,
            );
        }
    }

    /// The faces of a box that look at the eye.
    fn block(&self, bounds: Bounds, colour: Color32, opacity: f32) {
        let to_eye = self.lens.shot.toward_eye_from(bounds.min);
        for axis in if self.lens.is_flat { 2..3 } else { 0..3 } {
            let is_high = to_eye[axis] > 0.0;
            let corner = |[across, along]: [bool; 2]| {
                let mut is_far = [across, along, is_high];
                is_far.rotate_right((axis + 1) % 3);
                self.point(
                    std::array::from_fn(|axis| {
                        if is_far[axis] {
                            bounds.max[axis]
                        } else {
                            bounds.min[axis]
                        }
                    }),
                    is_far.map(f32::from),
                )
            };
            if let Some(points) = [[false, false], [true, false], [true, true], [false, true]]
                .map(corner)
                .into_iter()
                .collect::<Option<Vec<_>>>()
            {
                self.face(
                    points,
                    colour.gamma_multiply(opacity),
                    Stroke::new(1.0, colour),
                );
            }
        }
    }

    /// A mesh and separate lines, since a polygon seen edge-on would grow spikes at its corners.
    fn face(&self, points: Vec<Pos2>, fill: Color32, stroke: Stroke) {
        let mut mesh = egui::Mesh::default();
        for &point in &points {
            mesh.colored_vertex(point, fill);
        }
        mesh.indices = vec![0, 1, 2, 0, 2, 3];
        self.painter.add(mesh);
        self.painter.extend(
            (0..4).map(|edge| Shape::line_segment([points[edge], points[(edge + 1) % 4]], stroke)),
        );
    }

    fn plane(&self, mut sheet: Bounds, axis: Axis, at: i64) {
        sheet.min[axis] = at;
        sheet.max[axis] = at;
        let [first, second] = axis.others();
        for (across, along) in [(first, second), (second, first)] {
            let cells = sheet.sides()[across];
            for offset in (0..cells)
                .step_by((cells as usize).div_ceil(64))
                .chain([cells])
            {
                let end = |length: i64| {
                    let mut cell = sheet.min;
                    let mut within = [0.0; 3];
                    cell[across] += offset;
                    cell[along] += length;
                    within[axis] = 0.5;
                    self.point(cell, within)
                };
                if let (Some(from), Some(to)) = (end(0), end(sheet.sides()[along])) {
                    self.painter.line_segment(
                        [from, to],
                        Stroke::new(
                            1.0,
                            theme::ACCENT.gamma_multiply(if offset % cells == 0 {
                                0.5
                            } else {
                                0.2
                            }),
                        ),
                    );
                }
            }
        }
    }
}
