//! The tools, and the options of the one in hand.

use bevy_egui::egui::{self, DragValue, Ui};

use super::widgets::{choice_ui, toggle_ui};
use super::{Dialog, Frame, theme};
use crate::app::action::Action;
use crate::app::tools::Handling;
use crate::editor::Command;
use crate::editor::lab::{Explanation, Plane, Tool, Turn};
use crate::life::{Dimensions, MAX_COORDINATE};
use crate::scene::Preset;

const AXES: [(&str, usize); 3] = [("x", 0), ("y", 1), ("z", 2)];

pub(super) fn tool_bar_ui(ui: &mut Ui, explanation: Option<&Explanation>, frame: &mut Frame) {
    let lab = &frame.tools.lab;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        for (label, tool) in [
            ("Draw", Tool::Draw),
            ("Erase", Tool::Erase),
            ("Select", Tool::Select),
            ("Inspect", Tool::Inspect),
        ] {
            frame.switch(ui, lab.tool == tool && lab.stamp.is_none(), label, Action::TakeUp(tool));
        }
        insert_ui(ui, frame);
        frame.button(ui, "Identify", Action::Identify);
        frame.button_if(ui, frame.snapshot.can_undo, "Undo", Action::Apply(Command::Undo));
        frame.button_if(ui, frame.snapshot.can_redo, "Redo", Action::Apply(Command::Redo));
        frame.button(ui, "Done", Action::TakeUp(Tool::Look));
    });
    let is_solid = frame.snapshot.rule.dimensions() == Dimensions::Three;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 3.0;
        match lab.tool {
            _ if lab.stamp.is_some() => {
                turns_ui(ui, is_solid, frame);
                frame.button(ui, "Cancel", Action::Close);
                ui.weak(if frame.is_touched {
                    " Tap to put it down."
                } else {
                    " Click to put it down."
                });
            }
            Tool::Draw if is_solid => plane_ui(ui, frame),
            Tool::Draw | Tool::Erase => {
                _ = ui.weak(if frame.is_touched {
                    "Tap or drag. Two fingers move the view."
                } else {
                    "Click or drag. Right-drag moves the view."
                })
            }
            Tool::Select if lab.selection.is_some() => {
                for (label, handling) in [
                    ("Copy", Handling::Copy),
                    ("Cut", Handling::Cut),
                    ("Delete", Handling::Delete),
                    ("Move", Handling::Move),
                ] {
                    frame.button(ui, label, Action::Handle(handling));
                }
                turns_ui(ui, is_solid, frame);
            }
            Tool::Select => _ = ui.weak("Drag around some cells."),
            Tool::Inspect | Tool::Look => inspect_ui(ui, explanation, frame),
        }
    });
}

/// On a small screen a card would hide the cell that it explains, so its words go here.
fn inspect_ui(ui: &mut Ui, explanation: Option<&Explanation>, frame: &Frame) {
    let mut text = egui::text::LayoutJob::default();
    let mut add = |words: &str, colour| {
        let words = egui::RichText::new(words).color(colour);
        words.append_to(&mut text, ui.style(), egui::FontSelection::Default, egui::Align::Min);
    };
    match explanation.filter(|_| frame.layout.is_small()) {
        Some(cell) => {
            add(&format!("{}. ", cell.heading), theme::ACCENT);
            add(&format!("{} ", cell.reason), theme::TEXT);
            add(cell.conway_rule.unwrap_or_default(), theme::GOLD);
        }
        None if frame.is_touched => add("Tap a cell to see what happens to it next.", theme::GREY),
        None => {
            add("Point at a cell to see what happens to it next. Click to keep it.", theme::GREY)
        }
    }
    ui.vertical(|ui| {
        // Room for three lines, so that the world does not jump from one cell to the next.
        if frame.layout.is_narrow() {
            ui.set_min_height(3.2 * ui.text_style_height(&egui::TextStyle::Body));
        }
        ui.add(egui::Label::new(text).wrap());
    });
}

fn insert_ui(ui: &mut Ui, frame: &mut Frame) {
    ui.menu_button("Insert", |ui| {
        egui::ScrollArea::vertical().max_height(ui.ctx().content_rect().height() * 0.6).show(
            ui,
            |ui| {
                frame.act(
                    ui.add_enabled(
                        frame.tools.copied.is_some(),
                        egui::Button::new("What was copied"),
                    ),
                    Action::Handle(Handling::InsertCopied),
                );
                frame.act(ui.button("Text…"), Action::Toggle(Dialog::Open));
                ui.separator();
                let suits = |preset: &Preset| {
                    preset.scene.pattern().is_some()
                        && preset.scene.rule.dimensions() == frame.snapshot.rule.dimensions()
                };
                for (index, preset) in
                    Preset::all().iter().enumerate().filter(|(_, preset)| suits(preset))
                {
                    frame.act(
                        ui.button(&preset.name).on_hover_text(format!("For {}", preset.scene.rule)),
                        Action::Handle(Handling::InsertPreset(index)),
                    );
                }
            },
        );
    });
}

fn turns_ui(ui: &mut Ui, is_solid: bool, frame: &mut Frame) {
    for (name, axis) in AXES.into_iter().filter(|&(_, axis)| is_solid || axis == 2) {
        frame.button(
            ui,
            if is_solid { format!("Turn {name}") } else { "Turn".to_owned() },
            Action::Handle(Handling::Turn(Turn::Rotate(axis))),
        );
    }
    for (name, axis) in AXES.into_iter().filter(|&(_, axis)| is_solid || axis < 2) {
        frame.button(ui, format!("Flip {name}"), Action::Handle(Handling::Turn(Turn::Flip(axis))));
    }
}

fn plane_ui(ui: &mut Ui, frame: &mut Frame) {
    let lab = &frame.tools.lab;
    let (Plane { mut axis, mut at }, mut ignores_cubes) = (lab.plane, lab.ignores_cubes);
    ui.weak(if frame.layout.is_small() { "Plane " } else { "Draw on a face, or on the plane " });
    choice_ui(ui, &mut axis, &AXES);
    let world = frame.snapshot.topology.bounds();
    ui.add(
        DragValue::new(&mut at)
            .range(world.min[axis].max(-MAX_COORDINATE)..=world.max[axis].min(MAX_COORDINATE))
            .speed(0.1)
            .prefix("at "),
    );
    toggle_ui(ui, &mut ignores_cubes, "Plane only");
    if (Plane { axis, at }, ignores_cubes) != (lab.plane, lab.ignores_cubes) {
        frame.actions.push(Action::SetPlane { plane: Plane { axis, at }, ignores_cubes });
    }
}
