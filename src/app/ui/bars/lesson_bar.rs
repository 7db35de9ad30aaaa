//! The bar under the world that holds a lesson's words and buttons.

use bevy_egui::egui::{self, RichText, Ui};
use session::lessons::{Lesson, Progress, Stage};

use crate::app::action::LessonAction;
use crate::app::ui::frame::UiFrame;
use crate::app::ui::layout::Layout;
use crate::app::ui::theme;
use crate::app::ui::widgets::WithTooltip;

/// Shows the bar. Its height is fixed, so that the world stays under the pointer when the text changes.
pub fn lesson_bar_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let Some(progress) = frame.lesson.filter(|_| !frame.is_exporting) else {
        return;
    };
    let wanted: f32 = match frame.layout {
        Layout::Desktop if ui.available_width() > 800.0 => 98.0,
        Layout::Desktop => 130.0,
        Layout::PhoneLandscape => 104.0,
        Layout::PhonePortrait => 156.0,
    };
    egui::Panel::bottom("lesson")
        .frame(theme::bar())
        .resizable(false)
        .exact_size(wanted.min(ui.available_height() * 0.42))
        .show_inside(ui, |ui| {
            heading_ui(ui, progress, frame);
            egui::ScrollArea::vertical()
                .id_salt((progress.step_index, progress.stage as u8))
                .min_scrolled_height(1.0)
                .auto_shrink(false)
                .show(ui, |ui| words_ui(ui, progress, frame));
        });
}

fn heading_ui(ui: &mut Ui, progress: &Progress, frame: &mut UiFrame) {
    let lesson = progress.lesson();
    ui.horizontal(|ui| {
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            frame
                .button(ui, "🗙", LessonAction::Leave)
                .tooltip("Leave the lesson");
            let (label, action) = next_button(progress);
            let is_highlighted = matches!(
                progress.stage,
                Stage::Done | Stage::Passed | Stage::OffTrack
            );
            frame.switch(ui, is_highlighted, label, action);
            frame.button_if(ui, progress.step_index > 0, "Back", LessonAction::Back);
            ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
                let place = format!(
                    "{}/{}  {}",
                    progress.step_index + 1,
                    lesson.steps.len(),
                    lesson.title
                );
                ui.add(egui::Label::new(RichText::new(place).color(theme::GOLD)).truncate());
            });
        });
    });
}

/// The label and action of the button that continues the lesson. One button serves every stage, so that it keeps the
/// focus.
fn next_button(progress: &Progress) -> (&'static str, LessonAction) {
    let next_lesson = progress.lesson_index + 1;
    match progress.stage {
        Stage::SettingUp | Stage::Waiting => ("Show me", LessonAction::ShowMe),
        Stage::OffTrack => ("Set it up again", LessonAction::RestartStep),
        Stage::Done | Stage::Passed if !progress.is_last_step() => ("Next", LessonAction::Next),
        Stage::Done | Stage::Passed if next_lesson < Lesson::all().len() => {
            ("Next lesson", LessonAction::Start(next_lesson))
        }
        Stage::Done | Stage::Passed => ("Finish", LessonAction::Next),
    }
}

fn words_ui(ui: &mut Ui, progress: &Progress, frame: &UiFrame) {
    let size = if frame.layout.is_small() { 15.0 } else { 16.0 };
    let is_earned = progress.stage == Stage::Done && progress.step().goal.is_some();
    let tick = if is_earned { "✔ " } else { "" };
    ui.label(RichText::new(format!("{tick}{}", progress.words())).size(size));
}
