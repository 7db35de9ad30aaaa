//! Starts from the stored settings, and stores the user's changes to them.

use bevy::prelude::*;

use super::action::{Act, Action, SettingsAction, ShareAction, Toast};
use super::camera::CurrentLook;
use super::platform::UserStorage;
use crate::formats::Settings;
use crate::storage::StoredSettings;

pub(super) fn plugin(app: &mut App) {
    let storage = app.world().resource::<UserStorage>().0.clone();
    let (settings, problem) = StoredSettings::load(storage);
    if let Some(problem) = problem {
        let warning = Toast::error(format!("The settings are not used: {problem}."));
        app.world_mut().write_message(Action::from(warning));
    }
    app.insert_resource(CurrentLook(settings.get().look()))
        .insert_resource(UserSettings(settings))
        .add_observer(carry_out);
}

#[derive(Resource)]
pub struct UserSettings(StoredSettings);

impl UserSettings {
    pub fn get(&self) -> &Settings {
        self.0.get()
    }
}

fn carry_out(
    action: On<SettingsAction>,
    mut settings: ResMut<UserSettings>,
    mut commands: Commands,
) {
    let stored = match &*action {
        SettingsAction::SetSite(site) => {
            commands.act(ShareAction::CopyLink);
            settings.0.change(|settings| settings.site.clone_from(site))
        }
        SettingsAction::NoteLook { before, after } => settings
            .0
            .change(|settings| settings.note_change(*before, *after)),
    };
    if let Err(cause) = stored {
        commands.act(Toast::note(format!("This setting is not saved: {cause}.")));
    }
}
