//! The dialog that jumps to any generation.

use bevy_egui::egui::{self, TextEdit};
use life::with_separators;
use scene::{GenerationsError, parse_generations};
use session::Request;

use crate::app::action::{CameraAction, PanelAction};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::{select_start, sentence, should_take_focus};

/// Shows the dialog. `typed` is kept from one jump to the next.
pub fn go_to_ui(context: &egui::Context, typed: &mut String, frame: &mut UiFrame) {
    frame.dialog(context, "Go to generation", 340.0, |ui, frame| {
        let field = TextEdit::singleline(typed)
            .hint_text("1000, 1e12 or 2^40")
            .char_limit(60)
            .margin(theme::FIELD_MARGIN);
        let field = ui.add(field.desired_width(f32::INFINITY));
        let generation = parse_target(typed, frame.snapshot.first_generation);
        match &generation {
            _ if typed.trim().is_empty() => {
                ui.weak("Regular patterns in an infinite world can go as far as 1e18.")
            }
            Ok(generation) => ui.weak(format!("Generation {}", with_separators(generation))),
            Err(error) => ui.colored_label(theme::ERROR, sentence(error)),
        };
        let button = ui.add_enabled(generation.is_ok(), egui::Button::new("Go"));
        if let Ok(generation) = generation
            && (button.clicked() || frame.is_submitted(&field))
        {
            frame.emit(PanelAction::Close);
            frame.emit(CameraAction::KeepCellsInView);
            frame.emit(Request::Seek(generation));
        } else if should_take_focus(ui, frame.uses_touch) {
            select_start(&field, typed.chars().count());
        }
    });
}

#[derive(Debug, thiserror::Error)]
enum TargetError {
    #[error(transparent)]
    Invalid(#[from] GenerationsError),
    #[error("this world begins at generation {}", with_separators(.first))]
    BeforeStart { first: u64 },
}

fn parse_target(typed: &str, first: u64) -> Result<u64, TargetError> {
    let generation = parse_generations(typed)?;
    if generation < first {
        return Err(TargetError::BeforeStart { first });
    }
    Ok(generation)
}
