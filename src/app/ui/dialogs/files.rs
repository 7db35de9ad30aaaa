//! The dialogs for opening pasted text or a path, and for saving.

use std::path::Path;

use bevy_egui::egui::{self, Response, TextEdit, Ui};
use formats::Format;
use session::Request;

use crate::app::action::{FileAction, PanelAction, ToolAction};
use crate::app::platform;
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::{select_start, sentence, should_take_focus};

#[derive(Default)]
pub struct FileDialogs {
    text: String,
    path: String,
    /// The file name in the Save dialog. A default is proposed when the dialog opens.
    name: Option<String>,
    /// The format last chosen, which is proposed again.
    extension: Option<&'static str>,
}

impl FileDialogs {
    pub fn forget(&mut self) {
        self.name = None;
    }

    pub fn open_ui(&mut self, context: &egui::Context, frame: &mut UiFrame) {
        frame.dialog(context, "Open", 440.0, |ui, frame| {
            if platform::HAS_FILE_SYSTEM {
                let or_drop = if frame.accepts_drops {
                    ", or drop one on the window"
                } else {
                    ""
                };
                ui.label(format!("Type the path of a file{or_drop}:"));
                ui.horizontal(|ui| {
                    let field = ui.add(
                        TextEdit::singleline(&mut self.path)
                            .margin(theme::FIELD_MARGIN)
                            .desired_width(ui.available_width() - 90.0),
                    );
                    if (ui.button("Open file").clicked() || frame.is_submitted(&field))
                        && !self.path.trim().is_empty()
                    {
                        frame.emit(FileAction::OpenPath(self.path.trim().to_owned()));
                        frame.emit(PanelAction::Close);
                    }
                });
                ui.separator();
            }
            ui.label("Paste a pattern or a link, or type some words:");
            egui::ScrollArea::vertical()
                .max_height(170.0)
                .show(ui, |ui| {
                    let hint = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
                    let field = ui.add(
                        TextEdit::multiline(&mut self.text)
                            .font(egui::TextStyle::Monospace)
                            .hint_text(hint)
                            .desired_rows(6)
                            .desired_width(f32::INFINITY),
                    );
                    if should_take_focus(ui, frame.uses_touch) {
                        field.request_focus();
                    }
                });
            ui.horizontal_wrapped(|ui| {
                let has_text = !self.text.trim().is_empty();
                if ui
                    .add_enabled(has_text, egui::Button::new("Open as a world"))
                    .clicked()
                {
                    frame.emit(PanelAction::Close);
                    frame.emit(Request::OpenText(self.text.clone()));
                }
                if ui
                    .add_enabled(has_text, egui::Button::new("Insert into this one"))
                    .clicked()
                {
                    frame.emit(PanelAction::Close);
                    frame.emit(ToolAction::InsertText(self.text.clone()));
                }
                if ui
                    .add_enabled(has_text, egui::Button::new("Make solid letters"))
                    .clicked()
                {
                    frame.emit(PanelAction::Close);
                    frame.emit(Request::OfferLetters(self.text.clone()));
                }
            });
        });
    }

    pub fn save_ui(&mut self, context: &egui::Context, frame: &mut UiFrame) {
        let stem = frame.snapshot.file_stem();
        let dimensions = frame.snapshot.rule.dimensions();
        let last =
            Format::all_for(dimensions).find(|format| Some(format.extension) == self.extension);
        let extension = last.unwrap_or(Format::SAVED_WORLD).extension;
        let typed = self
            .name
            .get_or_insert_with(|| format!("{stem}.{extension}"));
        frame.dialog(context, "Save", 440.0, |ui, frame| {
            let field = TextEdit::singleline(typed).margin(theme::FIELD_MARGIN);
            let field = ui.add(field.desired_width(f32::INFINITY));
            let name = file_name(typed, extension);
            let chosen = Format::for_file(&name, dimensions);
            let chosen_extension = chosen.as_ref().map(|format| format.extension).ok();
            self.extension = chosen_extension.or(self.extension);
            for format in Format::all_for(dimensions).filter(|format| !format.is_model) {
                let label = format!(".{}: {}", format.extension, format.purpose);
                if ui
                    .radio(chosen_extension == Some(format.extension), label)
                    .clicked()
                {
                    *typed = with_extension(&name, format.extension);
                }
            }
            let problem = chosen.err().map(sentence);
            let clarified =
                (name != *typed && problem.is_none()).then(|| format!("The file is {name}."));
            save_buttons_ui(ui, &field, name, problem, frame);
            if let Some(clarified) = clarified {
                ui.weak(clarified);
            }
            if should_take_focus(ui, frame.uses_touch) {
                select_start(&field, with_extension(typed, "").chars().count());
            }
        });
    }
}

fn save_buttons_ui(
    ui: &mut Ui,
    field: &Response,
    name: String,
    problem: Option<String>,
    frame: &mut UiFrame,
) {
    let is_valid = problem.is_none();
    let is_taken = platform::would_overwrite(&name);
    let taken = is_taken.then(|| "There is a file with this name already.".to_owned());
    if let Some(warning) = problem.or(taken) {
        ui.colored_label(theme::ERROR, warning);
    }
    ui.horizontal_wrapped(|ui| {
        let label = if is_taken { "Replace it" } else { "Save" };
        frame.button_if(ui, is_valid, label, FileAction::Save(name.clone()));
        if platform::HAS_FILE_SYSTEM {
            let choose = FileAction::ChooseDestination(name.clone());
            frame.button_if(ui, is_valid, "Save in another folder…", choose);
        }
    });
    if frame.is_submitted(field) && is_valid && !is_taken {
        frame.emit(FileAction::Save(name));
    }
}

/// The name to save under. Typing replaces only the stem of the proposed name, so an extension typed there wins over
/// the proposed one that follows it.
pub fn file_name(typed: &str, proposed_extension: &str) -> String {
    let typed = typed.trim();
    let Some(last) = Path::new(typed).extension() else {
        return with_extension(typed, proposed_extension);
    };
    let shorter = with_extension(typed, "");
    let inner = Path::new(&shorter)
        .extension()
        .and_then(|extension| extension.to_str());
    let is_doubled = inner.is_some_and(Format::is_extension) && !last.eq_ignore_ascii_case("gz");
    if is_doubled {
        shorter
    } else {
        typed.to_owned()
    }
}

fn with_extension(name: &str, extension: &str) -> String {
    Path::new(name)
        .with_extension(extension)
        .to_string_lossy()
        .into_owned()
}
