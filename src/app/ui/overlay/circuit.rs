//! Shows a circuit: its lanes, a tag at each input and output, and a card with all their values.

use bevy_egui::egui::{self, Align2, Button, Color32, Rect, RichText, Stroke, Ui};
use life::{Bounds, Position, with_separators};
use session::editor::{CircuitReading, Command};

use super::canvas::Canvas;
use super::cards::CAPTION_AREA;
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::{WithTooltip, area_ui};

/// A circuit with more ports than this has no tags, since they would hide it.
const MAX_TAGS: usize = 40;
const TAG_DISTANCE: f32 = 8.0;
/// The side of a bit's button on a touch screen, at which five bits fit in a row.
const MAX_BIT_SIZE: f32 = 32.0;
const MAX_CARD_HEIGHT: f32 = 170.0;

/// The length in cells of the pieces of a lane. A piece that is behind the camera is left out.
const PIECE_LENGTH: usize = 66;

/// An input or an output.
#[derive(Clone, Copy)]
struct Port<'a> {
    name: &'a str,
    is_on: bool,
    bounds: Bounds,
    /// The port's number among the inputs, if it is one.
    input: Option<usize>,
}

/// The inputs, and then the outputs.
fn ports_of(circuit: &CircuitReading) -> [Vec<Port<'_>>; 2] {
    let inputs = circuit.ports.inputs.iter().zip(&circuit.inputs).enumerate();
    let inputs = inputs.map(|(number, (input, &is_on))| Port {
        name: &input.name,
        is_on,
        bounds: input.bounds(),
        input: Some(number),
    });
    let outputs = circuit.ports.outputs.iter().zip(&circuit.outputs);
    let outputs = outputs.map(|(output, &is_on)| Port {
        name: &output.name,
        is_on,
        bounds: output.bounds,
        input: None,
    });
    [inputs.collect(), outputs.collect()]
}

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

fn colour_of(port: &Port) -> Color32 {
    if port.input.is_some() {
        theme::ACCENT
    } else {
        theme::GREEN
    }
}

/// A port as a button that is lit while the port is 1. Only an input's button can be clicked.
fn port_ui(ui: &mut Ui, port: &Port, text: String, frame: &mut UiFrame) {
    let colour = colour_of(port);
    let [ink, fill] = if port.is_on {
        [theme::PANEL, colour]
    } else {
        [colour, theme::PANEL]
    };
    let button = Button::new(RichText::new(text).color(ink))
        .min_size(button_size(ui))
        .fill(fill)
        .stroke(Stroke::new(1.0, colour))
        .wrap_mode(egui::TextWrapMode::Extend);
    match port.input {
        Some(number) => {
            let response = ui
                .add(button)
                .on_hover_cursor(egui::CursorIcon::PointingHand);
            let response = response.tooltip(&format!("Flip {}", port.name));
            frame.emit_on_click(response, Command::FlipInputs(vec![number]));
        }
        None => _ = ui.add(button.sense(egui::Sense::hover()).corner_radius(12)),
    }
}

/// The ports that are named `stem` and 0, 1, 2 and so on, which are the bits of a number from the lowest.
fn bits_of<'a>(stem: &str, ports: &[Port<'a>]) -> Vec<Port<'a>> {
    let bit = |place| {
        let name = format!("{stem}{place}");
        ports.iter().find(|port| port.name == name).copied()
    };
    (0..u64::BITS).map_while(bit).collect()
}

/// Lists every port's value in the status card. The bits of a number stand in one row, with the number.
pub fn values_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let Some(circuit) = &frame.snapshot.circuit else {
        return;
    };
    let scroll = egui::ScrollArea::vertical()
        .id_salt("ports")
        .min_scrolled_height(MAX_CARD_HEIGHT)
        .max_height(MAX_CARD_HEIGHT);
    scroll.show(ui, |ui| {
        let spacing = ui.spacing_mut();
        spacing.item_spacing.x = 3.0;
        spacing.button_padding = egui::vec2(6.0, 2.0);
        spacing.interact_size = egui::Vec2::splat(spacing.interact_size.y.min(MAX_BIT_SIZE));
        let mut numbers = Vec::new();
        let mut singles = Vec::new();
        for ports in ports_of(circuit) {
            let mut left = ports.clone();
            for stem in ports.iter().filter_map(|port| port.name.strip_suffix('0')) {
                let bits = bits_of(stem, &left);
                if bits.len() > 1 {
                    left.retain(|port| bits.iter().all(|bit| bit.name != port.name));
                    numbers.push((stem, bits));
                }
            }
            singles.extend(left);
        }
        let columns = numbers
            .iter()
            .map(|(_, bits)| bits.len())
            .max()
            .unwrap_or(0);
        for (name, bits) in &numbers {
            number_ui(ui, name, bits, columns, frame);
        }
        if !singles.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for port in &singles {
                    port_ui(
                        ui,
                        port,
                        format!("{} = {}", port.name, u8::from(port.is_on)),
                        frame,
                    );
                }
            });
        }
    });
    ui.weak(match (circuit.is_settled, frame.playback.is_playing()) {
        (true, _) if circuit.inputs.is_empty() => "The circuit has settled.",
        (true, _) if frame.uses_touch => "Tap a blue input to flip it.",
        (true, _) => "Click a blue input to flip it.",
        (false, true) => "The ships are on their way.",
        (false, false) => "Play to see the answer.",
    });
}

/// Shows a number and its bits. Up to a few bits, the rows line up as in a written sum that has `columns` columns.
fn number_ui(ui: &mut Ui, name: &str, bits: &[Port], columns: usize, frame: &mut UiFrame) {
    const LABEL_WIDTH: f32 = 58.0;
    const MAX_ALIGNED_COLUMNS: usize = 6;
    let value = (bits.iter().rev()).fold(0, |value, bit| value << 1 | u64::from(bit.is_on));
    ui.horizontal_wrapped(|ui| {
        let is_settled = frame
            .snapshot
            .circuit
            .as_ref()
            .is_some_and(|it| it.is_settled);
        let text = match is_settled || bits[0].input.is_some() {
            true => RichText::new(format!("{name} = {}", with_separators(value))).strong(),
            false => RichText::new(format!("{name} = {}?", with_separators(value))).weak(),
        };
        let width = ui.add(egui::Label::new(text).extend()).rect.width();
        ui.add_space((LABEL_WIDTH - width).max(0.0));
        for _ in (bits.len()..columns).filter(|_| columns <= MAX_ALIGNED_COLUMNS) {
            ui.add_visible(false, Button::new("0").min_size(button_size(ui)));
        }
        for bit in bits.iter().rev() {
            port_ui(ui, bit, u8::from(bit.is_on).to_string(), frame);
        }
    });
}

fn button_size(ui: &Ui) -> egui::Vec2 {
    egui::Vec2::splat(ui.spacing().interact_size.y)
}
