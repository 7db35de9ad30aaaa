//! Draws the lanes of a held pattern's spaceships.

use bevy_egui::egui::{self, Pos2, Stroke};
use life::{Bounds, Position};
use session::Lane;

use super::canvas::Canvas;
use crate::app::ui::theme;

/// A lane fades out over this many cells.
const LENGTH: f32 = 600.0;

/// A lane is drawn in pieces, so that the part in front of the camera shows when the rest is behind it.
const PIECES: u32 = 60;

/// Draws a lane as a band as wide as its ship, from a pattern at `place` to the edge of `world`.
pub fn draw_lane(canvas: &Canvas, lane: &Lane, place: Position, world: Bounds) {
    let longest = lane.shift.into_iter().map(i64::abs).fold(1, i64::max);
    let direction = lane.shift.map(|cells| cells as f32 / longest as f32);
    let centre = lane.start.map(|[low, high]| (low + high + 1.0) / 2.0);
    let to_edge = |axis: usize| {
        let edge = match direction[axis] > 0.0 {
            true => world.max[axis] + 1,
            false => world.min[axis],
        };
        (edge.saturating_sub(place[axis]) as f32 - centre[axis]) / direction[axis]
    };
    let moving = (0..3).filter(|&axis| lane.shift[axis] != 0);
    let length = moving.map(to_edge).fold(LENGTH, f32::min);
    if length <= 0.0 {
        return;
    }
    let point = |distance: f32, offset: [f32; 3]| {
        let within = |axis: usize| centre[axis] + direction[axis] * distance + offset[axis];
        canvas.point(place, [0, 1, 2].map(within))
    };
    // The band's two sides at a distance along the lane: the extent of the ship's box across the lane, on screen.
    let sides = |distance: f32| -> Option<[Pos2; 2]> {
        let middle = point(distance, [0.0; 3])?;
        let across = (point(distance + 1.0, [0.0; 3])? - middle)
            .normalized()
            .rot90();
        let mut half_width = 0.0;
        for (axis, [low, high]) in lane.start.into_iter().enumerate() {
            let mut offset = [0.0; 3];
            offset[axis] = (high - low + 1.0) / 2.0;
            half_width += (point(distance, offset)? - middle).dot(across).abs();
        }
        Some([middle - across * half_width, middle + across * half_width])
    };
    let distance = |piece: u32| length * (piece as f32 / PIECES as f32).powi(2);
    let mut band = egui::Mesh::default();
    for piece in 0..PIECES {
        let Some((near, far)) = sides(distance(piece)).zip(sides(distance(piece + 1))) else {
            continue;
        };
        let strength = 1.0 - distance(piece) / LENGTH;
        let first = band.vertices.len() as u32;
        for side in [[near[0], far[0]], [near[1], far[1]]] {
            let stroke = Stroke::new(1.0, theme::ACCENT.gamma_multiply(0.7 * strength));
            canvas.painter.line_segment(side, stroke);
            for corner in side {
                band.colored_vertex(corner, theme::ACCENT.gamma_multiply(0.12 * strength));
            }
        }
        band.add_triangle(first, first + 1, first + 2);
        band.add_triangle(first + 1, first + 2, first + 3);
    }
    canvas.painter.add(band);
}
