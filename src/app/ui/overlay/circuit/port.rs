//! A circuit's input or output, and the button that shows it.

use bevy_egui::egui::{self, Button, Color32, RichText, Stroke, Ui};
use life::Bounds;
use session::editor::{CircuitReading, Command};

use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::WithTooltip;

/// An input or an output.
#[derive(Clone, Copy)]
pub struct Port<'a> {
    pub name: &'a str,
    pub is_on: bool,
    pub bounds: Bounds,
    /// The port's number among the inputs, if it is one.
    pub input: Option<usize>,
}

/// The inputs, and then the outputs.
pub fn ports_of(circuit: &CircuitReading) -> [Vec<Port<'_>>; 2] {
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

pub fn colour_of(port: &Port) -> Color32 {
    if port.input.is_some() {
        theme::ACCENT
    } else {
        theme::GREEN
    }
}

/// A port as a button that is lit while the port is 1. Only an input's button can be clicked.
pub fn port_ui(ui: &mut Ui, port: &Port, text: String, frame: &mut UiFrame) {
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

pub fn button_size(ui: &Ui) -> egui::Vec2 {
    egui::Vec2::splat(ui.spacing().interact_size.y)
}
