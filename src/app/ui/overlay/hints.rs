//! Hints for a first-time user. Each hint is retired for good once the user has done what it suggests.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, Rect, RichText};
use formats::Settings;
use session::Request;
use session::editor::Command;
use strum::VariantArray;

use crate::app::action::{
    CameraAction, Dialog, Dispatch, Gesture, PanelAction, SessionAction, SettingsAction,
    WorldAction,
};
use crate::app::ui::frame::UiFrame;
use crate::app::ui::theme;
use crate::app::ui::widgets::area_ui;

pub fn plugin(app: &mut App) {
    app.add_observer(retire_drag_hint)
        .add_observer(retire_preset_hint)
        .add_observer(retire_rule_hint)
        .add_observer(retire_lessons_hint);
}

/// The hints, in the order that they are shown. Their names are stored in the settings, so they must not change.
#[derive(Clone, Copy, PartialEq, Eq, VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
enum Hint {
    Drag,
    Preset,
    Rule,
    Lessons,
}

impl Hint {
    fn first_remaining(settings: &Settings) -> Option<Self> {
        let is_left = |&hint: &Self| !settings.retired_hints.contains::<str>(hint.into());
        Self::VARIANTS.iter().copied().find(is_left)
    }

    fn retire(self, commands: &mut Commands) {
        commands.dispatch(SettingsAction::RetireHint(self.into()));
    }
}

fn retire_drag_hint(action: On<CameraAction>, mut commands: Commands) {
    if matches!(*action, CameraAction::Move(Gesture::Drag(by)) if by != Vec2::ZERO) {
        Hint::Drag.retire(&mut commands);
    }
}

fn retire_preset_hint(action: On<WorldAction>, mut commands: Commands) {
    use WorldAction::{NextPreset, OpenPreset, PreviousPreset};
    if matches!(*action, NextPreset | PreviousPreset | OpenPreset(_)) {
        Hint::Preset.retire(&mut commands);
    }
}

fn retire_rule_hint(action: On<SessionAction>, mut commands: Commands) {
    if matches!(action.0, Request::Apply(Command::SetRule(_))) {
        Hint::Rule.retire(&mut commands);
    }
}

fn retire_lessons_hint(action: On<PanelAction>, mut commands: Commands) {
    if *action == PanelAction::Toggle(Dialog::Help) {
        Hint::Lessons.retire(&mut commands);
    }
}

/// Shows the next hint above the camera's buttons. The hint takes no clicks.
pub fn hint_ui(context: &egui::Context, world: Rect, shows_controls: bool, frame: &UiFrame) {
    let Some(hint) = Hint::first_remaining(frame.settings.get()) else {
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
