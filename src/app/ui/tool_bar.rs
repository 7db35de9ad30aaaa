//! The tools, and the options of the one in hand.

use bevy_egui::egui::{self, DragValue, Ui};
use strum::VariantArray;

use super::frame::UiFrame;
use super::theme;
use super::widgets::{capitalised, toggle_ui, variant_ui};
use crate::app::action::{Action, Dialog, PanelAction, SelectionAction, ToolAction};
use crate::editor::Command;
use crate::editor::tools::{Explanation, Plane, Tool, Turn};
use crate::life::{Axis, Dimensions, MAX_COORDINATE, Symmetry};
use crate::scene::Preset;

pub(super) fn tool_bar_ui(ui: &mut Ui, explanation: Option<&Explanation>, frame: &mut UiFrame) {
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
                ToolAction::TakeUp(tool),
            );
        }
        insert_ui(ui, frame);
        frame.button(ui, "Identify", ToolAction::Identify);
        frame.button_if(ui, frame.snapshot.can_undo, "Undo", Command::Undo);
        frame.button_if(ui, frame.snapshot.can_redo, "Redo", Command::Redo);
        frame.button(ui, "Done", ToolAction::TakeUp(Tool::Look));
    });
    let is_solid = frame.snapshot.rule.dimensions() == Dimensions::Three;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        match toolbox.tool {
            _ if toolbox.stamp.is_some() => {
                turns_ui(ui, is_solid, frame);
                frame.button(ui, "Cancel", PanelAction::Close);
                ui.weak(if frame.is_touched {
                    " Tap to put it down."
                } else {
                    " Click to put it down."
                });
            }
            Tool::Draw if is_solid => {
                mirror_ui(ui, frame);
                plane_ui(ui, frame);
            }
            Tool::Draw | Tool::Erase => {
                mirror_ui(ui, frame);
                _ = ui.weak(if frame.is_touched {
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
                    frame.button(ui, label, Action::selection(action));
                }
                turns_ui(ui, is_solid, frame);
            }
            Tool::Select => _ = ui.weak("Drag around some cells."),
            Tool::Inspect | Tool::Look => inspect_ui(ui, explanation, frame),
        }
    });
}

/// On a small screen a card would hide the cell that it explains, so its words go here.
fn inspect_ui(ui: &mut Ui, explanation: Option<&Explanation>, frame: &UiFrame) {
    let mut text = egui::text::LayoutJob::default();
    let mut add = |words: &str, colour| {
        let words = egui::RichText::new(words).color(colour);
        words.append_to(
            &mut text,
            ui.style(),
            egui::FontSelection::Default,
            egui::Align::Min,
        );
    };
    match explanation.filter(|_| frame.layout.is_small()) {
        Some(cell) => {
            add(&format!("{}. ", cell.heading), theme::ACCENT);
            add(&format!("{} ", cell.reason), theme::TEXT);
            add(cell.conway_rule.unwrap_or_default(), theme::GOLD);
        }
        None if frame.is_touched => add("Tap a cell to see what happens to it next.", theme::GREY),
        None => add(
            "Point at a cell to see what happens to it next. Click to keep it.",
            theme::GREY,
        ),
    }
    ui.vertical(|ui| {
        // Room for three lines, so that the world does not jump from one cell to the next.
        if frame.layout.is_narrow() {
            ui.set_min_height(3.2 * ui.text_style_height(&egui::TextStyle::Body));
        }
        ui.add(egui::Label::new(text).wrap());
    });
}

fn insert_ui(ui: &mut Ui, frame: &mut UiFrame) {
    ui.menu_button("Insert", |ui| {
        egui::ScrollArea::vertical()
            .max_height(ui.ctx().content_rect().height() * 0.6)
            .show(ui, |ui| {
                frame.act(
                    ui.add_enabled(
                        frame.tools.copied.is_some(),
                        egui::Button::new("What was copied"),
                    ),
                    Action::selection(SelectionAction::InsertCopied),
                );
                frame.act(ui.button("Text…"), Action::dialog(Dialog::Open));
                ui.separator();
                let suits = |preset: &Preset| {
                    preset.scene.pattern().is_some()
                        && preset.scene.rule.dimensions() == frame.snapshot.rule.dimensions()
                };
                for (index, preset) in Preset::all()
                    .iter()
                    .enumerate()
                    .filter(|(_, preset)| suits(preset))
                {
                    frame.act(
                        ui.button(&preset.name)
                            .on_hover_text(format!("For {}", preset.scene.rule)),
                        Action::selection(SelectionAction::InsertPreset(index)),
                    );
                }
            });
    });
}

fn turns_ui(ui: &mut Ui, is_solid: bool, frame: &mut UiFrame) {
    for axis in Axis::ALL
        .into_iter()
        .filter(|&axis| is_solid || axis == Axis::Z)
    {
        frame.button(
            ui,
            if is_solid {
                format!("Turn {axis}")
            } else {
                "Turn".to_owned()
            },
            Action::selection(SelectionAction::Turn(Turn::Rotate(axis))),
        );
    }
    for axis in Axis::ALL
        .into_iter()
        .filter(|&axis| is_solid || axis != Axis::Z)
    {
        frame.button(
            ui,
            format!("Flip {axis}"),
            Action::selection(SelectionAction::Turn(Turn::Flip(axis))),
        );
    }
}

fn mirror_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let current = frame.tools.toolbox.mirror;
    let label = match current {
        Symmetry::None => "Symmetry".to_owned(),
        symmetry => format!("Symmetry: {symmetry}"),
    };
    let button = egui::Button::new(label).selected(!current.is_none());
    egui::containers::menu::MenuButton::from_button(button).ui(ui, |ui| {
        for &symmetry in Symmetry::VARIANTS {
            let choice = ui.selectable_label(symmetry == current, capitalised(symmetry.into()));
            frame.act(choice, ToolAction::SetMirror(symmetry));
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
    } else {
        "Draw on a face, or on the plane "
    });
    variant_ui(ui, &mut axis);
    let world = frame.snapshot.topology.bounds();
    ui.add(
        DragValue::new(&mut at)
            .range(world.min[axis].max(-MAX_COORDINATE)..=world.max[axis].min(MAX_COORDINATE))
            .speed(0.1)
            .prefix("at "),
    );
    toggle_ui(ui, &mut ignores_cubes, "Plane only");
    if (Plane { axis, at }, ignores_cubes) != (toolbox.plane, toolbox.ignores_cubes) {
        frame.emit(ToolAction::SetPlane {
            plane: Plane { axis, at },
            ignores_cubes,
        });
    }
}
