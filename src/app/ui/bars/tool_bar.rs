//! The tool bar: the tools, and the options of the active one.

use bevy_egui::egui::{self, DragValue, Ui};
use life::{Axis, Dimensions, MAX_COORDINATE, Orientation, Symmetry};
use session::editor::Command;
use session::editor::tools::{Explanation, Plane, Tool};
use strum::VariantArray;

use super::insert_menu::insert_ui;
use crate::app::action::{Action, PanelAction, SelectionAction, ToolAction};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::{
    WithTooltip, capitalised, field_name, menu_button_ui, menu_of_swatches_ui, neighbour_layers_ui,
    state_label, swatches_ui, toggle_ui,
};

pub fn tool_bar_ui(ui: &mut Ui, explanation: Option<&Explanation>, frame: &mut UiFrame) {
    // On a phone, a lesson or a held pattern needs the tools' room. Neither has a use for them.
    let needs_room = frame.lesson.is_some() || frame.tools.toolbox.stamp.is_some();
    if !needs_room || !frame.layout.is_small() {
        tools_ui(ui, frame);
    }
    options_ui(ui, frame);
    if frame.tools.toolbox.tool == Tool::Inspect && frame.layout.is_small() {
        explanation_ui(ui, explanation, frame);
    }
}

fn tools_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let toolbox = &frame.tools.toolbox;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (label, tool) in [
            ("Draw", Tool::Draw),
            ("Erase", Tool::Erase),
            ("Select", Tool::Select),
            ("Inspect", Tool::Inspect),
        ] {
            frame.switch(
                ui,
                toolbox.tool == tool && toolbox.stamp.is_none(),
                label,
                ToolAction::SelectTool(tool),
            );
        }
        insert_ui(ui, frame);
        frame.button(ui, "Identify", ToolAction::Identify);
        frame.button_if(ui, frame.snapshot.can_undo, "Undo", Command::Undo);
        frame.button_if(ui, frame.snapshot.can_redo, "Redo", Command::Redo);
        frame.button(ui, "Done", ToolAction::SelectTool(Tool::Look));
    });
}

fn options_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let toolbox = &frame.tools.toolbox;
    let is_3d = frame.snapshot.rule.dimensions() == Dimensions::Three;
    // On a phone, Inspect gets a row of options only when there is a plane to choose.
    let offers_plane = is_3d && frame.lesson.is_none();
    if toolbox.tool == Tool::Inspect && frame.layout.is_small() && !offers_plane {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        match toolbox.tool {
            _ if toolbox.stamp.is_some() => {
                turns_ui(ui, is_3d, frame);
                for (label, generations) in [("Phase −", -1), ("Phase +", 1)] {
                    let action = Action::selection(SelectionAction::StepPhase(generations));
                    release_focus(&frame.button(ui, label, action));
                }
                frame.button(ui, "Cancel", PanelAction::Close);
                if is_3d {
                    plane_ui(ui, frame);
                }
            }
            Tool::Draw if is_3d => {
                palette_ui(ui, frame);
                mirror_ui(ui, frame);
                plane_ui(ui, frame);
            }
            Tool::Draw if !frame.snapshot.rule.states_fade() => {
                mirror_ui(ui, frame);
                palette_ui(ui, frame);
            }
            Tool::Draw | Tool::Erase => {
                mirror_ui(ui, frame);
                _ = ui.weak(if frame.uses_touch {
                    "Tap or drag. Two fingers move the view."
                } else {
                    "Click or drag. Right-drag moves the view."
                })
            }
            Tool::Select if toolbox.selection.is_some() => {
                for (label, action) in [
                    ("Copy", SelectionAction::Copy),
                    ("Cut", SelectionAction::Cut),
                    ("Delete", SelectionAction::Delete),
                    ("Move", SelectionAction::Move),
                ] {
                    let button = frame.button(ui, label, Action::selection(action));
                    if action == SelectionAction::Move {
                        release_focus(&button);
                    }
                }
                turns_ui(ui, is_3d, frame);
            }
            Tool::Select => {
                release_focus(&frame.button(ui, "Select all", ToolAction::SelectAll));
                ui.weak(" Or drag around some cells.");
            }
            Tool::Inspect | Tool::Look if is_3d => {
                plane_ui(ui, frame);
                if !frame.layout.is_small() {
                    next_step_ui(ui, frame);
                }
            }
            Tool::Inspect | Tool::Look => {
                next_step_ui(ui, frame);
                ui.weak(format!(" {}", inspect_hint(frame)));
            }
        }
    });
}

/// Takes the focus from a clicked button, so that the arrows nudge the selection instead of moving the focus.
fn release_focus(button: &egui::Response) {
    if button.clicked() {
        button.surrender_focus();
    }
}

fn next_step_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let is_on = frame.tools.shows_next_step;
    frame.switch(ui, is_on, "Show next step", ToolAction::ToggleNextStep);
}

fn inspect_hint(frame: &UiFrame) -> &'static str {
    if frame.uses_touch {
        "Tap a cell to see what happens to it next."
    } else {
        "Point at a cell to see what happens to it next. Click to keep it."
    }
}

/// Shows Inspect's explanation in the bar. On a small screen, a card would hide the cell that it explains.
fn explanation_ui(ui: &mut Ui, explanation: Option<&Explanation>, frame: &UiFrame) {
    let mut text = egui::text::LayoutJob::default();
    let mut add = |words: &str, colour| {
        let mut words = egui::RichText::new(words).color(colour);
        if explanation.is_some_and(|cell| cell.layers.is_some()) {
            words = words.small();
        }
        words.append_to(
            &mut text,
            ui.style(),
            egui::FontSelection::Default,
            egui::Align::Min,
        );
    };
    match explanation {
        Some(cell) => {
            add(&format!("{}. ", cell.heading), theme::ACCENT);
            add(&format!("{} ", cell.reason), theme::TEXT);
            add(cell.conway_rule.unwrap_or_default(), theme::GOLD);
        }
        None => add(inspect_hint(frame), theme::GREY),
    }
    ui.horizontal_top(|ui| {
        // Every explanation gets the same height, so that the world does not jump from one cell to the next.
        if frame.layout.is_narrow() {
            let is_3d = frame.snapshot.rule.dimensions() == Dimensions::Three;
            let lines = if is_3d && ui.available_width() < 420.0 {
                4.2
            } else {
                3.2
            };
            ui.set_min_height(lines * ui.text_style_height(&egui::TextStyle::Body));
        }
        if let Some(layers) = explanation.and_then(|cell| cell.layers.as_ref()) {
            neighbour_layers_ui(ui, layers, 13.0);
        }
        ui.add(egui::Label::new(text).wrap());
    });
}

fn turns_ui(ui: &mut Ui, is_3d: bool, frame: &mut UiFrame) {
    for axis in Axis::ALL
        .into_iter()
        .filter(|&axis| is_3d || axis == Axis::Z)
    {
        frame.button(
            ui,
            if is_3d {
                format!("Turn {axis}")
            } else {
                "Turn".to_owned()
            },
            Action::selection(SelectionAction::Turn(Orientation::quarter_turn(axis))),
        );
    }
    for axis in Axis::ALL
        .into_iter()
        .filter(|&axis| is_3d || axis != Axis::Z)
    {
        frame.button(
            ui,
            format!("Flip {axis}"),
            Action::selection(SelectionAction::Turn(Orientation::reflection(axis))),
        );
    }
}

/// Shows the choice of state to draw, for a rule whose states have meanings of their own.
fn palette_ui(ui: &mut Ui, frame: &mut UiFrame) {
    const MAX_IN_A_ROW: u16 = 10;
    let rule = frame.snapshot.rule;
    let look = frame.shot.look;
    let current = frame.tools.toolbox.drawn_state(&rule);
    let mut chosen = None;
    let mut all_ui = |ui: &mut Ui| chosen = swatches_ui(ui, &rule, &look, |state| state == current);
    if rule.states_fade() {
        return;
    } else if rule.states() <= MAX_IN_A_ROW {
        all_ui(ui);
        ui.weak(format!(" {} ", state_label(&rule, current)));
    } else {
        menu_of_swatches_ui(ui, state_label(&rule, current), all_ui);
    }
    if let Some(state) = chosen {
        frame.emit(ToolAction::SetState(state));
    }
}

fn mirror_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let current = frame.tools.toolbox.mirror;
    let label = match current {
        Symmetry::None => "Symmetry".to_owned(),
        symmetry => format!("Symmetry: {symmetry}"),
    };
    let button = egui::Button::new(label).selected(!current.is_none());
    menu_button_ui(ui, button, |ui| {
        for &symmetry in Symmetry::VARIANTS {
            let choice = ui.selectable_label(symmetry == current, capitalised(symmetry.into()));
            frame.emit_on_click(choice, ToolAction::SetMirror(symmetry));
        }
    });
    ui.add_space(4.0);
}

fn plane_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let toolbox = &frame.tools.toolbox;
    let Plane { mut axis, mut at } = toolbox.plane;
    let mut ignores_cubes = toolbox.ignores_cubes;
    ui.weak(if frame.layout.is_small() {
        "Plane "
    } else if toolbox.stamp.is_some() {
        "  Plane "
    } else if toolbox.tool == Tool::Inspect {
        "Point at a cube, or at the plane "
    } else {
        "Draw on a face, or on the plane "
    });
    // The axis buttons are added one by one, because a nested row could not wrap with this one.
    for choice in Axis::ALL {
        let button = egui::Button::new(capitalised(choice.into())).selected(axis == choice);
        if ui.add(button).clicked() {
            axis = choice;
        }
    }
    let world = frame.snapshot.topology.bounds();
    let places = world.min[axis].max(-MAX_COORDINATE)..=world.max[axis].min(MAX_COORDINATE);
    let place = ui.add(
        DragValue::new(&mut at)
            .range(places.clone())
            .speed(0.1)
            .prefix("at "),
    );
    if !frame.layout.is_small() {
        for (sign, step) in [("−", -1), ("+", 1)] {
            let button = ui.add_enabled(places.contains(&(at + step)), egui::Button::new(sign));
            if button.tooltip("Move the plane").clicked() {
                at += step;
            }
        }
    }
    field_name::set(ui, place.rect, &format!("The plane's {axis}"));
    toggle_ui(ui, &mut ignores_cubes, "Plane only")
        .tooltip("Point through the cubes, at the plane.");
    if (Plane { axis, at }, ignores_cubes) != (toolbox.plane, toolbox.ignores_cubes) {
        frame.emit(ToolAction::SetPlane {
            plane: Plane { axis, at },
            ignores_cubes,
        });
    }
}
