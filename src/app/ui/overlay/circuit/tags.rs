//! Draws a circuit's lanes over the world, and a tag at each input and output.

use bevy_egui::egui::{self, Align2, Rect, Stroke, Ui};
use life::{Bounds, Position};
use session::editor::CircuitReading;

use super::port::{Port, colour_of, port_ui, ports_of};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::overlay::canvas::Canvas;
use crate::app::ui::overlay::cards::CAPTION_AREA;
use crate::app::ui::theme;
use crate::app::ui::widgets::area_ui;

/// A circuit with more ports than this has no tags, since they would hide it.
const MAX_TAGS: usize = 40;
const TAG_DISTANCE: f32 = 8.0;

/// The length in cells of the pieces of a lane. A piece that is behind the camera is left out.
const PIECE_LENGTH: usize = 66;

/// Draws the lanes and the tags over the world.
pub fn circuit_ui(ui: &Ui, world: Rect, frame: &mut UiFrame) {
    let Some(circuit) = &frame.snapshot.circuit else {
        return;
    };
    let canvas = Canvas {
        painter: ui.painter_at(world),
        lens: frame.lens(),
    };
    draw_lanes(&canvas, circuit);
    let ports = ports_of(circuit);
    if ports.iter().flatten().count() > MAX_TAGS {
        return;
    }
    let mut taken = Vec::from_iter(ui.memory(|memory| memory.area_rect(CAPTION_AREA)));
    for (index, port) in ports.iter().flatten().enumerate() {
        let [end, beyond] = tag_anchor(port, circuit).map(|cell| canvas.point(cell, [0.0; 3]));
        let Some((point, beyond)) = end.filter(|&it| world.contains(it)).zip(beyond) else {
            continue;
        };
        let id = egui::Id::new(("port", index));
        let size = ui
            .memory(|memory| memory.area_rect(id))
            .map_or(egui::Vec2::ZERO, |it| it.size());
        // A tag that would cover another stands further out along its lane.
        let outward = Some((beyond - point).normalized()).filter(|it| it.length() > 0.5);
        let outward = outward.unwrap_or(egui::Vec2::UP);
        let depth = ((size + egui::Vec2::splat(3.0)) / outward.abs()).min_elem();
        let places = [0.5, 1.5, 2.5].map(|tags| {
            Rect::from_center_size(point + outward * (TAG_DISTANCE + tags * depth), size)
        });
        let is_free = |place: &Rect| {
            world.contains_rect(*place) && !taken.iter().any(|it| it.intersects(*place))
        };
        let Some(place) = places.into_iter().find(is_free) else {
            continue;
        };
        taken.push(place);
        (canvas.painter).line_segment([point, place.center()], Stroke::new(1.0, colour_of(port)));
        let area = egui::Area::new(id)
            .pivot(Align2::CENTER_CENTER)
            .fixed_pos(place.center());
        area_ui(
            area.order(egui::Order::Background).fade_in(false),
            ui.ctx(),
            &mut |ui| {
                ui.spacing_mut().interact_size.y = 0.0;
                ui.spacing_mut().button_padding = egui::vec2(6.0, 2.0);
                port_ui(
                    ui,
                    port,
                    format!("{} = {}", port.name, u8::from(port.is_on)),
                    frame,
                );
            },
        );
    }
}

/// The cell that a port's tag points to, and a cell further out. An input's tag is behind its gun and an output's is
/// past its eater, where it hides no ships.
fn tag_anchor(port: &Port, circuit: &CircuitReading) -> [Position; 2] {
    let has_port = |[from, to]: &&[Position; 2]| {
        let lane = Bounds::near(*from, 2).union(Bounds::near(*to, 2));
        lane.intersects(port.bounds)
    };
    let Some(&[gun, eater]) = circuit.ports.lanes.iter().find(has_port) else {
        return [port.bounds.centre(); 2];
    };
    let [inner, end] = if port.input.is_some() {
        [eater, gun]
    } else {
        [gun, eater]
    };
    let outward = life::subtract(end, inner).map(i64::signum);
    [6, 16].map(|cells| life::add(end, outward.map(|sign| sign * cells)))
}

fn draw_lanes(canvas: &Canvas, circuit: &CircuitReading) {
    let stroke = Stroke::new(1.0, theme::GREY.gamma_multiply(0.5));
    for &[from, to] in &circuit.ports.lanes {
        let way = life::subtract(to, from).map(|cells| cells as f32);
        let length = way.into_iter().map(f32::abs).fold(0.0, f32::max) as usize;
        let pieces = length.div_ceil(PIECE_LENGTH).min(PIECE_LENGTH);
        let point = |piece: usize| {
            canvas.point(from, way.map(|cells| cells * piece as f32 / pieces as f32))
        };
        for (start, end) in (0..pieces).filter_map(|piece| point(piece).zip(point(piece + 1))) {
            canvas.painter.line_segment([start, end], stroke);
        }
    }
}
