//! Loads the stored settings, and stores the user's changes to them.

use bevy::prelude::*;
use formats::Settings;
use scene::Style;
use session::storage::StoredSettings;

use crate::app::action::{Action, Dispatch, SettingsAction, ShareAction, Toast};
use crate::app::platform::UserStorage;

pub(super) fn plugin(app: &mut App) {
    let storage = app.world().resource::<UserStorage>().0.clone();
    let (stored, problem) = StoredSettings::load(storage);
    if let Some(problem) = problem {
        let warning = Toast::error(format!("The settings are not used: {problem}."));
        app.world_mut().write_message(Action::from(warning));
    }
    let settings = UserSettings {
        stored,
        unsaved_style: None,
        system_reduces_motion: false,
    };
    app.insert_resource(settings)
        .add_observer(handle_action)
        .add_systems(Last, save_style.run_if(not(is_pointer_down)));
}

#[derive(Resource)]
pub struct UserSettings {
    stored: StoredSettings,
    /// Changes to the look that are not yet stored. A slider changes the look in every frame, so storing waits for its
    /// release.
    unsaved_style: Option<Style>,
    system_reduces_motion: bool,
}

impl UserSettings {
    pub fn get(&self) -> &Settings {
        self.stored.get()
    }

    pub fn wants_smooth_motion(&self) -> bool {
        self.get()
            .smooth_motion
            .unwrap_or(!self.system_reduces_motion)
    }

    fn change(&mut self, commands: &mut Commands, change: impl Fn(&mut Settings)) {
        if let Err(cause) = self.stored.change(change) {
            commands.dispatch(Toast::note(format!("This setting is not saved: {cause}.")));
        }
    }
}

fn handle_action(
    action: On<SettingsAction>,
    mut user: ResMut<UserSettings>,
    mut commands: Commands,
) {
    match &*action {
        SettingsAction::SetSite(site) => {
            commands.dispatch(ShareAction::CopyLink);
            user.change(&mut commands, |settings| settings.site.clone_from(site));
        }
        SettingsAction::AddToStyle(choices) => {
            user.unsaved_style = Some(choices.or(user.unsaved_style.unwrap_or_default()));
        }
        SettingsAction::ForgetStyle => {
            user.unsaved_style = None;
            user.change(&mut commands, Settings::forget_style);
        }
        SettingsAction::SetSmoothMotion(is_on) => {
            user.change(&mut commands, |settings| {
                settings.smooth_motion = Some(*is_on)
            });
        }
        SettingsAction::SetGrowsAgain(is_on) => {
            user.change(&mut commands, |settings| settings.grows_again = *is_on);
        }
        SettingsAction::RetireHint(name) => {
            // The user did not choose this setting, so a failure to store it is not reported.
            let _ = user.stored.change(|settings| {
                settings.retired_hints.insert((*name).to_owned());
            });
        }
        SettingsAction::ReduceMotion => user.system_reduces_motion = true,
    }
}

fn is_pointer_down(buttons: Res<ButtonInput<MouseButton>>, touches: Res<Touches>) -> bool {
    buttons.pressed(MouseButton::Left) || touches.iter().next().is_some()
}

fn save_style(mut user: ResMut<UserSettings>, mut commands: Commands) {
    if let Some(choices) = user.unsaved_style.take() {
        user.change(&mut commands, |settings| settings.add_to_style(choices));
    }
}
