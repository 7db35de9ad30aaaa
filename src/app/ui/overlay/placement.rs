//! Shows the size and coordinates of the selection, the held pattern or the cell to be drawn, and the held
//! pattern's phase and forecast.

use bevy_egui::egui::Ui;
use life::{Bounds, Dimensions, Position, with_separators};
use session::editor::tools::{Selection, Stamp, Tool};

use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::counted;

pub fn placement_ui(ui: &mut Ui, frame: &UiFrame) {
    let toolbox = &frame.tools.toolbox;
    if let Some(stamp) = &toolbox.stamp {
        stamp_ui(ui, stamp, frame);
    } else if let Some(selection) = &toolbox.selection {
        selection_ui(ui, selection, frame);
    } else if matches!(toolbox.tool, Tool::Draw | Tool::Erase)
        && !frame.layout.is_small()
        && let Some(cell) = toolbox.target
    {
        ui.colored_label(theme::ACCENT, format!("At {}", coordinates(cell, frame)));
    }
}

fn stamp_ui(ui: &mut Ui, stamp: &Stamp, frame: &UiFrame) {
    let toolbox = &frame.tools.toolbox;
    let size = size(stamp.bounds_at([0; 3]), frame);
    let cells = counted(stamp.cells_at([0; 3]).len() as u64, "cell");
    ui.colored_label(theme::ACCENT, format!("In hand: {size}, {cells}"));
    match (stamp.phase(), frame.tools.preview.period()) {
        (0, None | Some(1)) => {}
        (phase, None) => _ = ui.label(format!("Phase {phase}")),
        (phase, Some(period)) => _ = ui.label(format!("Phase {phase} of {period}")),
    }
    if let Some(place) = toolbox.target {
        ui.label(span(stamp.bounds_at(place), frame));
        if is_3d(frame) {
            let plane = toolbox.plane.within(frame.shot.look.cut);
            let gap = match place[plane.axis].abs_diff(plane.at) {
                0 => "on".to_owned(),
                cells => format!("{} off", with_separators(cells)),
            };
            ui.label(format!(
                "Centred {gap} the plane {} = {}",
                plane.axis, plane.at
            ));
        }
    }
    if frame.uses_touch {
        ui.weak("Tap to put it down.");
    } else {
        ui.weak("A click or Enter puts it down.");
        keys_ui(ui, frame);
    }
    forecast_ui(ui, frame);
}

/// Shows what placing the held pattern will lead to. It comes last, so that the lines above it keep their places.
fn forecast_ui(ui: &mut Ui, frame: &UiFrame) {
    let preview = &frame.tools.preview;
    if preview.awaits_forecast() {
        ui.separator();
        ui.weak("Looking ahead…");
    } else if let Some(forecast) = preview.forecast() {
        ui.separator();
        ui.colored_label(theme::GOLD, &forecast.words);
        match forecast.contact.filter(|_| !frame.layout.is_small()) {
            None => {}
            Some((0, _)) => _ = ui.label("It lands on other cells."),
            Some((generations, _)) => {
                ui.label(format!(
                    "First contact in {}",
                    counted(generations, "generation")
                ));
            }
        }
    }
}

fn selection_ui(ui: &mut Ui, selection: &Selection, frame: &UiFrame) {
    let size = size(selection.bounds(), frame);
    let words = match frame.tools.selected_population() {
        Some(population) => format!("Selected: {size}, {}", counted(population.total(), "cell")),
        None => format!("Selected: {size}"),
    };
    ui.colored_label(theme::ACCENT, words);
    ui.label(span(selection.bounds(), frame));
    keys_ui(ui, frame);
}

fn keys_ui(ui: &mut Ui, frame: &UiFrame) {
    if frame.uses_touch || frame.layout.is_small() {
        return;
    }
    ui.weak(if is_3d(frame) {
        "Arrows and Page Up/Down nudge it."
    } else {
        "The arrows nudge it."
    });
}

fn is_3d(frame: &UiFrame) -> bool {
    frame.snapshot.rule.dimensions() == Dimensions::Three
}

fn joined(numbers: [i64; 3], separator: &str, frame: &UiFrame) -> String {
    let axes = frame.snapshot.rule.dimensions().axes();
    numbers.map(|number| number.to_string())[..axes].join(separator)
}

fn coordinates(cell: Position, frame: &UiFrame) -> String {
    format!("({})", joined(cell, ", ", frame))
}

fn size(bounds: Bounds, frame: &UiFrame) -> String {
    joined(bounds.sides(), " × ", frame)
}

fn span(bounds: Bounds, frame: &UiFrame) -> String {
    let [from, to] = [bounds.min, bounds.max].map(|cell| coordinates(cell, frame));
    format!("From {from} to {to}")
}
