//! The About section: the description, author and comments of the open preset or file.

use bevy_egui::egui::{self, RichText, Ui};
use scene::{Annotation, Ports};

use crate::app::simulation::CODE_LABEL;
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;

/// More lines of comment than this would slow every frame.
const MAX_LINES: usize = 100;
const MAX_LINE_LENGTH: usize = 1000;

/// Whether a world has an author or comments for the About section.
pub fn has_annotation(annotation: &Annotation) -> bool {
    !annotation.author.is_empty() || !readable_comments(annotation).is_empty()
}

fn readable_comments(annotation: &Annotation) -> Vec<&String> {
    let comments = annotation.comments.iter();
    comments
        .filter(|line| !Ports::is_described_by(line))
        .collect()
}

/// Shows a file's name, author and comments. The section comes first, since whoever opens a file wants to read them.
pub fn annotation_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let title = &frame.snapshot.title;
    let annotation = title.annotation();
    ui.label(RichText::new(title.text()).color(theme::GOLD));
    if !annotation.author.is_empty() {
        ui.label(shortened(&annotation.author));
    }
    let comments = readable_comments(annotation);
    let last = comments.last();
    let code = last.and_then(|line| line.strip_prefix(CODE_LABEL));
    let lines = comments[..comments.len() - usize::from(code.is_some())]
        .iter()
        .take(MAX_LINES)
        .map(|line| shortened(line));
    let mut text = lines.collect::<Vec<_>>().join("\n");
    if comments.len() > MAX_LINES {
        text.push_str("\n… Save it as a pattern to read the rest.");
    }
    if !text.is_empty() {
        let scroll = egui::ScrollArea::vertical()
            .id_salt("comments")
            .max_height(130.0);
        scroll
            .auto_shrink([false, true])
            .show(ui, |ui| ui.label(RichText::new(text).color(theme::GREY)));
    }
    if let Some(code) = code {
        ui.monospace(shortened(code));
        if ui.button("Copy code").clicked() {
            frame.copy_code(code);
        }
    }
}

fn shortened(line: &str) -> String {
    format!("{line:.MAX_LINE_LENGTH$}")
}

/// Shows the open preset's description and credit, as long as the preset's own rule is running.
pub fn preset_ui(ui: &mut Ui, frame: &UiFrame) {
    if let Some(preset) = frame.snapshot.title.preset()
        && preset.scene.rule == frame.snapshot.rule
    {
        ui.label(&preset.description);
        ui.label(RichText::new(&preset.credit).small().weak());
    }
}
