//! Marks the coming births and deaths, and writes neighbour counts on cells that have room for them.

use bevy_egui::egui::{self, Align2, Color32, FontId, Rect, Stroke, StrokeKind, Vec2};
use life::{Bounds, Position, Universe};
use session::Snapshot;
use session::editor::tools::{Explanation, Lens};
use session::picture::{CellFate, NextStep};

use super::canvas::Canvas;
use crate::app::ui::theme;

/// A cell narrower than this many points gets a dot and no count.
const MIN_COUNTED_SIDE: f32 = 17.0;
const MIN_COUNTED_CUBE: f32 = 24.0;

/// When more cubes than this are marked they get dots, since their outlines would be a tangle.
const MAX_OUTLINED_CUBES: usize = 150;
const MAX_COUNTED_CUBES: usize = 600;

/// The most neighbour cells that one frame may read for its counts.
const MAX_READS: usize = 100_000;

/// The disc behind a count, which makes the count readable on any colour.
const SHADE: Color32 = Color32::from_black_alpha(190);

pub fn draw_next_step(canvas: &Canvas, snapshot: &Snapshot) {
    let Some(NextStep::Marks(marks)) = snapshot.next_step.as_deref() else {
        return;
    };
    let is_flat = canvas.lens.is_flat;
    let mut dots = egui::Mesh::default();
    for &(cell, coming) in marks {
        let Some((colour, square)) = colour_of(coming).zip(square_of(canvas, cell)) else {
            continue;
        };
        let side = square.width();
        // A birth is hollow and a death is filled, so that they differ in more than colour.
        let opacity = if coming == CellFate::Death {
            0.85
        } else {
            0.14
        };
        if is_flat && side >= MIN_COUNTED_SIDE {
            let stroke = Stroke::new((side / 16.0).min(3.0), colour);
            let fill = colour.gamma_multiply(opacity);
            let inside = square.shrink(side * 0.14);
            canvas
                .painter
                .rect(inside, side * 0.1, fill, stroke, StrokeKind::Inside);
        } else if !is_flat && marks.len() <= MAX_OUTLINED_CUBES {
            canvas.cell(cell, colour, 0.7 * opacity);
        } else {
            let share = if is_flat { 0.6 } else { 0.3 };
            let dot = Rect::from_center_size(square.center(), Vec2::splat((side * share).max(1.5)));
            dots.add_colored_rect(dot, colour);
        }
    }
    canvas.painter.add(dots);
    match snapshot.cells.as_deref() {
        Some(universe) if is_flat => count_on_plane(canvas, universe),
        Some(universe) => count_on_cubes(canvas, universe, marks),
        None => {}
    }
}

/// Draws a ring around a cell: the one that a lesson asks for, or a held pattern's first contact.
pub fn draw_ring(canvas: &Canvas, cell: Position) {
    if let Some(square) = square_of(canvas, cell) {
        let radius = (square.width() * 0.42).max(8.0);
        for stroke in [(6.0, Color32::from_black_alpha(160)), (3.0, Color32::WHITE)] {
            canvas
                .painter
                .circle_stroke(square.center(), radius, stroke);
        }
    }
}

fn colour_of(coming: CellFate) -> Option<Color32> {
    match coming {
        CellFate::Birth => Some(theme::GREEN),
        CellFate::Death => Some(theme::RED),
        CellFate::Change => Some(Color32::WHITE),
        CellFate::Survival => None,
    }
}

/// A cell's depth beyond the camera's focus.
fn depth_of(canvas: &Canvas, cell: Position) -> f32 {
    let shot = &canvas.lens.shot;
    match canvas.lens.is_flat {
        true => 0.0,
        false => -shot.axes()[2].dot(shot.focus_from(cell).as_vec3()),
    }
}

/// The approximate square that a cell covers on screen, or `None` if the cell is out of view.
fn square_of(canvas: &Canvas, cell: Position) -> Option<Rect> {
    let shot = &canvas.lens.shot;
    let depth = depth_of(canvas, cell);
    let side = shot.scale() / shot.shrinking_at(depth) / canvas.painter.pixels_per_point();
    let square = Rect::from_center_size(canvas.point(cell, [0.5; 3])?, Vec2::splat(side));
    (side > 0.0 && square.intersects(canvas.painter.clip_rect())).then_some(square)
}

fn max_counts(universe: &Universe) -> usize {
    let side = 2 * universe.rule().reach() as usize + 1;
    MAX_READS / side.saturating_pow(universe.rule().dimensions().axes() as u32)
}

fn count_on_plane(canvas: &Canvas, universe: &Universe) {
    let view = canvas.painter.clip_rect();
    let side = canvas.lens.shot.scale() / canvas.painter.pixels_per_point();
    if side < MIN_COUNTED_SIDE || view.area() / (side * side) > max_counts(universe) as f32 {
        return;
    }
    let [x, y, _] = canvas.lens.focus();
    let [across, down] = [view.width(), view.height()].map(|length| (length / side) as i64 + 2);
    let around = Bounds {
        min: [x - across, y - down, 0],
        max: [x + across, y + down, 0],
    };
    let world = universe.topology().bounds();
    for cell in around.positions().filter(|&cell| world.contains(cell)) {
        let Some(square) = square_of(canvas, cell) else {
            continue;
        };
        let state = universe.state(cell);
        match Explanation::count_neighbours(universe, cell) {
            Some(0) if state == 0 => {}
            Some(count) if state == 0 => write_count(canvas, square, count, theme::TEXT, None),
            Some(count) => write_count(canvas, square, count, Color32::WHITE, Some(SHADE)),
            None => return,
        }
    }
}

/// Writes neighbour counts on the marked cubes, nearest first. A cube hidden behind a nearer one gets no count.
fn count_on_cubes(canvas: &Canvas, universe: &Universe, marks: &[(Position, CellFate)]) {
    let large = |&(cell, coming): &(Position, CellFate)| {
        let square = square_of(canvas, cell)?;
        (square.width() >= MIN_COUNTED_CUBE).then_some((cell, coming, square))
    };
    let mut cubes: Vec<_> = marks.iter().filter_map(large).collect();
    cubes.sort_by(|a, b| depth_of(canvas, a.0).total_cmp(&depth_of(canvas, b.0)));
    cubes.truncate(MAX_COUNTED_CUBES.min(max_counts(universe)));
    for (index, &(cell, coming, square)) in cubes.iter().enumerate() {
        let covers =
            |nearer: Rect| nearer.center().distance(square.center()) < 0.45 * nearer.width();
        if cubes[..index].iter().any(|&(.., nearer)| covers(nearer)) {
            continue;
        }
        // The disc's colour shows which of several overlapping cubes a count belongs to.
        let [ink, disc] = match coming {
            CellFate::Birth => [Color32::BLACK, theme::GREEN],
            CellFate::Death => [Color32::WHITE, theme::RED],
            CellFate::Change | CellFate::Survival => [Color32::WHITE, SHADE],
        };
        if let Some(count) = Explanation::count_neighbours(universe, cell) {
            write_count(canvas, square, count, ink, Some(disc));
        }
    }
}

fn write_count(canvas: &Canvas, square: Rect, count: usize, ink: Color32, disc: Option<Color32>) {
    let size = (square.width() * 0.36).clamp(11.0, 26.0).round();
    if let Some(disc) = disc {
        canvas
            .painter
            .circle_filled(square.center(), size * 0.62, disc);
    }
    let font = FontId::proportional(size);
    canvas
        .painter
        .text(square.center(), Align2::CENTER_CENTER, count, font, ink);
}
