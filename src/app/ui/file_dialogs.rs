//! Opening text, and saving.

use bevy_egui::egui::text::{CCursor, CCursorRange};
use bevy_egui::egui::{self, Response, TextEdit};

use super::widgets::capitalised;
use super::{Frame, theme};
use crate::app::action::Action;
use crate::app::platform;
use crate::formats::Format;

#[derive(Default)]
pub(super) struct FileDialogs {
    text: String,
    path: String,
    /// Proposed when the dialog opens.
    name: Option<String>,
    /// The format last chosen, which is proposed again.
    extension: Option<&'static str>,
}

impl FileDialogs {
    pub fn forget(&mut self) {
        self.name = None;
    }

    pub fn open_ui(&mut self, context: &egui::Context, frame: &mut Frame) {
        frame.dialog(context, "Open", 440.0, |ui, frame| {
            if platform::HAS_FILE_SYSTEM {
                ui.label("Type the path of a file, or drop one on the window:");
                ui.horizontal(|ui| {
                    let field = ui.add(
                        TextEdit::singleline(&mut self.path)
                            .margin(theme::FIELD_MARGIN)
                            .desired_width(ui.available_width() - 90.0),
                    );
                    let is_entered =
                        field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
                    if (ui.button("Open file").clicked() || is_entered)
                        && !self.path.trim().is_empty()
                    {
                        frame
                            .actions
                            .extend([Action::OpenPath(self.path.trim().to_owned()), Action::Close]);
                    }
                });
                ui.separator();
            }
            ui.label("Paste a pattern or a link:");
            egui::ScrollArea::vertical().max_height(170.0).show(ui, |ui| {
                let hint = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";
                ui.add(
                    TextEdit::multiline(&mut self.text)
                        .font(egui::TextStyle::Monospace)
                        .hint_text(hint)
                        .desired_rows(6)
                        .desired_width(f32::INFINITY),
                );
            });
            ui.horizontal(|ui| {
                let has_text = !self.text.trim().is_empty();
                if ui.add_enabled(has_text, egui::Button::new("Open as a world")).clicked() {
                    frame.actions.extend([Action::Close, Action::OpenText(self.text.clone())]);
                }
                if ui.add_enabled(has_text, egui::Button::new("Insert into this one")).clicked() {
                    frame.actions.extend([Action::Close, Action::InsertText(self.text.clone())]);
                }
            });
        });
    }

    pub fn save_ui(&mut self, context: &egui::Context, frame: &mut Frame) {
        let is_new = self.name.is_none();
        let (stem, dimensions) = (frame.snapshot.file_stem(), frame.snapshot.rule.dimensions());
        let last =
            Format::all_for(dimensions).find(|format| Some(format.extension) == self.extension);
        let extension = last.unwrap_or(Format::SAVED_WORLD).extension;
        let name = self.name.get_or_insert_with(|| format!("{stem}.{extension}"));
        frame.dialog(context, "Save", 440.0, |ui, frame| {
            let field = ui.add(
                TextEdit::singleline(name).margin(theme::FIELD_MARGIN).desired_width(f32::INFINITY),
            );
            if is_new && !frame.is_narrow {
                select_start(&field, stem.len());
            }
            let chosen = Format::for_file(name, dimensions);
            self.extension = chosen.as_ref().map(|format| format.extension).ok().or(self.extension);
            for format in Format::all_for(dimensions).filter(|format| !format.is_model) {
                let is_chosen =
                    chosen.as_ref().is_ok_and(|chosen| chosen.extension == format.extension);
                if ui
                    .radio(is_chosen, format!(".{}: {}", format.extension, format.purpose))
                    .clicked()
                {
                    *name = std::path::Path::new(name)
                        .with_extension(format.extension)
                        .to_string_lossy()
                        .into_owned();
                }
            }
            let is_taken = platform::would_overwrite(name);
            match &chosen {
                Err(error) => {
                    _ = ui.colored_label(
                        theme::ERROR,
                        format!("{}.", capitalised(&error.to_string())),
                    )
                }
                Ok(_) if is_taken => {
                    _ = ui.colored_label(theme::ERROR, "There is a file with this name already.")
                }
                Ok(_) => {}
            }
            ui.horizontal(|ui| {
                frame.button_if(
                    ui,
                    chosen.is_ok(),
                    if is_taken { "Replace it" } else { "Save" },
                    Action::Save(name.clone()),
                );
                if platform::HAS_FILE_SYSTEM {
                    frame.button_if(
                        ui,
                        chosen.is_ok(),
                        "Save in another folder…",
                        Action::ChooseDestination(name.clone()),
                    );
                }
            });
            if field.lost_focus()
                && ui.input(|input| input.key_pressed(egui::Key::Enter))
                && chosen.is_ok()
                && !is_taken
            {
                frame.actions.push(Action::Save(name.clone()));
            }
        });
    }
}

/// Typing then replaces these characters and keeps the rest.
fn select_start(field: &Response, characters: usize) {
    let mut state = TextEdit::load_state(&field.ctx, field.id).unwrap_or_default();
    state.cursor.set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(characters))));
    state.store(&field.ctx, field.id);
    field.request_focus();
}
