//! The one-line hint that suggests what to try.

use bevy_egui::egui::{self, Align2, Rect, RichText};

use crate::app::ui::frame::UiFrame;
use crate::app::ui::overlay::hints::Hint;
use crate::app::ui::theme;
use crate::app::ui::widgets::floating::area_ui;

/// Shows the next hint above the camera's buttons. The hint takes no clicks.
pub(crate) fn hint_ui(context: &egui::Context, world: Rect, shows_controls: bool, frame: &UiFrame) {
    let Some(hint) = Hint::first_left(frame.settings.get()) else {
        return;
    };
    let words = match hint {
        Hint::Drag => "Drag to look around",
        Hint::Preset => "⏵ at the top shows the next preset",
        Hint::Rule if !shows_controls => "Open ☰ and change one number of the rule",
        Hint::Rule => "Change one number under Rule, and watch",
        Hint::Lessons if frame.layout.is_narrow() => "? at the top has short lessons",
        Hint::Lessons => "Help has short lessons",
    };
    let area = egui::Area::new("hint".into())
        .interactable(false)
        .pivot(Align2::CENTER_BOTTOM)
        .fixed_pos(world.center_bottom() - egui::vec2(0.0, 58.0))
        .constrain_to(world)
        .fade_in(false);
    area_ui(area, context, &mut |ui| {
        let pill = theme::card().fill(theme::PANEL).corner_radius(16);
        pill.show(ui, |ui| {
            ui.add(egui::Label::new(RichText::new(words)).extend())
        });
    });
}
