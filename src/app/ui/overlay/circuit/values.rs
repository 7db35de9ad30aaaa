//! Lists a circuit's values in the status card.

use bevy_egui::egui::{self, RichText, Ui};
use life::with_separators;

use super::port::{Port, button_size, port_ui, ports_of};
use crate::app::ui::frame::UiFrame;

/// The side of a bit's button on a touch screen, at which five bits fit in a row.
const MAX_BIT_SIZE: f32 = 32.0;
const MAX_CARD_HEIGHT: f32 = 170.0;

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
            ui.allocate_space(button_size(ui));
        }
        for bit in bits.iter().rev() {
            port_ui(ui, bit, u8::from(bit.is_on).to_string(), frame);
        }
    });
}
