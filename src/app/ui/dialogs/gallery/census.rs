//! The line above the found objects, with the census's progress and its button.

use bevy_egui::egui::{self, Ui};
use session::{CensusStatus, Request};

use crate::app::action::WorldAction;
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::counted;

/// Fewer soups than this say little about a rule.
const ENOUGH_SOUPS: u64 = 40;

pub(super) fn census_ui(ui: &mut Ui, frame: &mut UiFrame) {
    let found = frame.found;
    let Some(status) = &found.status else {
        return;
    };
    if let Some(obstacle) = &status.obstacle {
        ui.colored_label(theme::ERROR, obstacle.to_string());
        return;
    }
    ui.horizontal(|ui| {
        // Stop and Look further are one button, so that it keeps the keyboard focus.
        if status.share.is_some() {
            frame.button(ui, "Stop", Request::StopFinding);
        } else {
            frame.button(ui, "Look further", WorldAction::FindObjects);
        }
        if let Some(share) = status.share.filter(|_| !frame.layout.is_narrow()) {
            let bar = egui::ProgressBar::new(share).desired_width(100.0);
            ui.add(bar.desired_height(8.0));
        }
        let words = format!(
            "{} in {} under {}",
            counted(found.objects.len() as u64, "object"),
            counted(status.soups, "soup"),
            status.rule
        );
        ui.add(egui::Label::new(words).wrap());
    });
}

/// The text to show while the census has found no objects.
pub(super) fn empty_message(status: Option<&CensusStatus>) -> &'static str {
    match status {
        Some(CensusStatus {
            obstacle: Some(_), ..
        }) => "",
        Some(status) if status.soups >= ENOUGH_SOUPS && 2 * status.cut_off > status.soups => {
            "Most soups never settle under this rule, so no object has been left behind."
        }
        Some(status) if status.soups >= ENOUGH_SOUPS => {
            "The soups die out under this rule, and have left no object."
        }
        _ => "Random soups are run until they settle. What they leave appears here.",
    }
}
