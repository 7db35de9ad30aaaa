//! The model page of the Export panel: a model to show, a model to print, or an animation.

use bevy_egui::egui::{DragValue, Ui};
use formats::{Format, PrintOptions};
use session::Frames;

use super::view::shape_ui;
use crate::app::action::{FileAction, LookAction};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::{WithTooltip, checkbox_ui, row_ui};

const MAX_FRAMES: u32 = 1000;
const MAX_GENERATIONS_PER_FRAME: u32 = 1000;

pub struct ModelForm {
    printing: PrintOptions,
    frames: u32,
    every: u32,
}

impl Default for ModelForm {
    fn default() -> Self {
        Self {
            printing: PrintOptions::default(),
            frames: 1,
            every: 1,
        }
    }
}

impl ModelForm {
    pub fn ui(&mut self, ui: &mut Ui, frame: &mut UiFrame) {
        let mut look = frame.shot.look;
        if look.hides_cells(&frame.snapshot.rule) && !frame.snapshot.picture.is_tower {
            ui.colored_label(theme::ACCENT, "The cells that the view hides are left out.");
        }
        shape_ui(ui, &mut look);
        if look != frame.shot.look {
            frame.emit(LookAction::Choose(look));
        }
        self.buttons_ui(ui, frame, |format| {
            !format.is_print() && !format.has_attributes()
        });
        ui.separator();
        self.printing_ui(ui);
        self.buttons_ui(ui, frame, Format::is_print);
        ui.separator();
        row_ui(ui, "Frames", |ui| {
            ui.add(DragValue::new(&mut self.frames).range(1..=MAX_FRAMES))
                .tooltip(
                    "More than one frame makes an animation, which starts from this generation.",
                );
            if self.frames > 1 {
                let every = DragValue::new(&mut self.every).range(1..=MAX_GENERATIONS_PER_FRAME);
                ui.add(every.prefix("every "))
                    .tooltip("The generations between frames.");
            }
        });
        self.buttons_ui(ui, frame, Format::has_attributes);
    }

    fn printing_ui(&mut self, ui: &mut Ui) {
        let printing = &mut self.printing;
        ui.horizontal_wrapped(|ui| {
            let size = DragValue::new(&mut printing.cell_millimetres).range(0.1..=100.0);
            ui.add(size.speed(0.05).suffix(" mm a cell"));
            checkbox_ui(ui, &mut printing.is_one_piece, "Only the largest piece");
            checkbox_ui(ui, &mut printing.joins_edges, "Join cells at their edges").tooltip(
                "Cells are made a little larger, so that those that only touch hold together.",
            );
            checkbox_ui(ui, &mut printing.is_solid, "Fill sealed voids")
                .tooltip("A void that has no opening traps resin or powder.");
            checkbox_ui(ui, &mut printing.has_base, "Add a base");
        });
    }

    fn buttons_ui(&self, ui: &mut Ui, frame: &mut UiFrame, is_listed: fn(Format) -> bool) {
        let formats = Format::all_for(frame.snapshot.rule.dimensions());
        for format in formats.filter(|&format| format.is_model && is_listed(format)) {
            ui.horizontal_wrapped(|ui| {
                frame.button(
                    ui,
                    format!("Save .{}", format.extension),
                    self.action(format),
                );
                ui.label(format.purpose);
            });
        }
    }

    fn action(&self, format: Format) -> FileAction {
        let extension = format.extension;
        if format.has_attributes() && self.frames > 1 {
            let frames = Frames {
                extension: extension.to_owned(),
                count: self.frames,
                every: self.every,
            };
            return FileAction::SaveAnimation {
                extension: formats::AnimationFile::extension(format),
                frames,
            };
        }
        let printing = if format.is_print() {
            self.printing
        } else {
            PrintOptions::default()
        };
        FileAction::SaveUnderNewName {
            extension,
            printing,
        }
    }
}
