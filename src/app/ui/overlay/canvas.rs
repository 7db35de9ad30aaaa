//! Draws cells, boxes and planes over the world. Depth is ignored, so that cells inside a solid show too.

use bevy_egui::egui::{self, Color32, Pos2, Shape, Stroke};
use life::{Axis, Bounds, Position};
use render::WindowLens;
use session::editor::tools::Lens;

use crate::app::ui::theme;

pub struct Canvas {
    pub painter: egui::Painter,
    pub lens: WindowLens,
}

impl Canvas {
    pub fn point(&self, cell: Position, within: [f32; 3]) -> Option<Pos2> {
        let point = Pos2::from(self.lens.pixel(cell, within)?) / self.painter.pixels_per_point();
        // Points are clamped because drawing loses all precision far outside the window.
        Some(point.clamp(Pos2::new(-1e5, -1e5), Pos2::new(1e5, 1e5)))
    }

    pub fn cell(&self, cell: Position, colour: Color32, opacity: f32) {
        self.block(Bounds::of_cell(cell), colour, opacity);
    }

    /// Draws the faces of a box that face the camera.
    pub fn block(&self, bounds: Bounds, colour: Color32, opacity: f32) {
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

    /// Draws a quad as a mesh and separate lines, since a polygon seen edge-on would grow spikes at its corners.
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

    pub fn plane(&self, mut sheet: Bounds, axis: Axis, at: i64) {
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
                                0.3
                            }),
                        ),
                    );
                }
            }
        }
    }
}
