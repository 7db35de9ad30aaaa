//! The dialog that shows the link just copied, and the HTML that embeds it.

use bevy_egui::egui::{self, TextEdit, Ui};
use formats::link::embed_code;

use crate::app::action::{Action, Dialog, LinkOutcome, SettingsAction, ShareAction};
use crate::app::platform;
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::{choice_ui, is_escape_pressed, row_ui, sentence};

#[derive(Default)]
pub struct LinkDialog {
    /// The site's address while it is being typed.
    site: Option<String>,
    /// Whether the copy succeeded, or `None` until the clipboard has answered.
    pub is_copied: Option<bool>,
    /// Whether the dialog shows the HTML for embedding instead of the link.
    is_for_embedding: bool,
}

impl LinkDialog {
    pub fn status(&self) -> String {
        let subject = if self.is_for_embedding {
            "code"
        } else {
            "link"
        };
        match self.is_copied {
            None => format!("The {subject} is being copied."),
            Some(true) => format!("The {subject} is on the clipboard."),
            Some(false) => {
                format!("The {subject} could not be copied. Select it here and copy it.")
            }
        }
    }

    pub fn ui(&mut self, context: &egui::Context, link: &LinkOutcome, frame: &mut UiFrame) {
        frame.dialog(context, "Link", 440.0, |ui, frame| match link {
            LinkOutcome::Made(link) => {
                let forms = [("link", false), ("embed", true)];
                let is_new_form = choice_ui(ui, &mut self.is_for_embedding, &forms);
                let (text, use_of_it) = if self.is_for_embedding {
                    let code = embed_code(link, frame.snapshot.title.text());
                    (code, "Paste it into the HTML of a blog or a course page.")
                } else {
                    (
                        link.clone(),
                        "Whoever opens it sees these cells, from this place.",
                    )
                };
                if is_new_form {
                    self.is_copied = None;
                    frame.emit(ShareAction::CopyText(text.clone()));
                }
                let colour = if self.is_copied == Some(false) {
                    theme::ERROR
                } else {
                    theme::TEXT
                };
                ui.colored_label(colour, self.status());
                ui.weak(use_of_it);
                egui::ScrollArea::vertical()
                    .max_height(130.0)
                    .show(ui, |ui| {
                        let mut text = text.as_str();
                        ui.add(
                            TextEdit::multiline(&mut text)
                                .font(egui::TextStyle::Monospace)
                                .desired_width(f32::INFINITY),
                        );
                    });
                // The web app's links always point to its own page, so only the desktop has a site to set.
                if platform::HAS_FILE_SYSTEM {
                    self.site_ui(ui, link.split('#').next().unwrap_or_default(), frame);
                }
            }
            LinkOutcome::Refused(failure) => {
                ui.label(sentence(&failure.cause));
                frame.button(ui, "Save a file…", Action::dialog(Dialog::Save));
            }
        });
    }

    fn site_ui(&mut self, ui: &mut Ui, current: &str, frame: &mut UiFrame) {
        ui.weak("Pasting it into Lifecube always works. For it to open in a browser, give the address of a Lifecube site.");
        let mut site = self.site.take().unwrap_or_else(|| current.to_owned());
        let field = TextEdit::singleline(&mut site)
            .char_limit(500)
            .margin(theme::FIELD_MARGIN);
        let response = row_ui(ui, "Site", |ui| ui.add(field.desired_width(f32::INFINITY)));
        if response.has_focus() {
            self.site = Some(site);
        } else if site != current && !is_escape_pressed(&response) {
            frame.emit(SettingsAction::SetSite(site.split_whitespace().collect()));
        }
    }
}
