//! Hints for a first-time user. Each hint is retired for good once the user has done what it suggests.

use bevy::prelude::*;
use formats::Settings;
use session::Request;
use session::editor::Command;
use strum::VariantArray;

use crate::app::action::{
    Act, CameraAction, Dialog, Gesture, PanelAction, SessionAction, SettingsAction, WorldAction,
};

pub(crate) fn plugin(app: &mut App) {
    app.add_observer(notice_drag)
        .add_observer(notice_preset)
        .add_observer(notice_rule)
        .add_observer(notice_help);
}

/// The hints, in the order that they are shown. Their names are stored in the settings, so they must not change.
#[derive(Clone, Copy, PartialEq, Eq, VariantArray, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub(crate) enum Hint {
    Drag,
    Preset,
    Rule,
    Lessons,
}

impl Hint {
    pub fn first_left(settings: &Settings) -> Option<Self> {
        let is_left = |&hint: &Self| !settings.retired_hints.contains::<str>(hint.into());
        Self::VARIANTS.iter().copied().find(is_left)
    }

    fn retire(self, commands: &mut Commands) {
        commands.act(SettingsAction::RetireHint(self.into()));
    }
}

fn notice_drag(action: On<CameraAction>, mut commands: Commands) {
    if matches!(*action, CameraAction::Move(Gesture::Drag(by)) if by != Vec2::ZERO) {
        Hint::Drag.retire(&mut commands);
    }
}

fn notice_preset(action: On<WorldAction>, mut commands: Commands) {
    use WorldAction::{NextPreset, OpenPreset, PreviousPreset};
    if matches!(*action, NextPreset | PreviousPreset | OpenPreset(_)) {
        Hint::Preset.retire(&mut commands);
    }
}

fn notice_rule(action: On<SessionAction>, mut commands: Commands) {
    if matches!(action.0, Request::Apply(Command::SetRule(_))) {
        Hint::Rule.retire(&mut commands);
    }
}

fn notice_help(action: On<PanelAction>, mut commands: Commands) {
    if *action == PanelAction::Toggle(Dialog::Help) {
        Hint::Lessons.retire(&mut commands);
    }
}
