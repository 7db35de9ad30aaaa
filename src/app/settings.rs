//! Remembers the user's colours and the site's address.

use bevy::prelude::*;

use super::action::Action;
use super::camera::Rig;
use super::platform::Storage;
use super::stored_text::{self, Unreadable};
use super::ui::Toast;
use crate::formats::Settings;

pub(super) fn add_to(app: &mut App, storage: Storage) {
    let stored = stored_text::load(&storage, Settings::NAME, Settings::read);
    if let Err(Unreadable { problem, .. }) = &stored {
        let warning = Toast::error(format!("The settings are not used: {problem}."));
        app.world_mut().write_message(Action::Tell(warning));
    }
    let settings = stored.ok().flatten().unwrap_or_default();
    app.world_mut().resource_mut::<Rig>().look = settings.look();
    app.insert_resource(StoredSettings { settings, storage });
}

#[derive(Resource)]
pub struct StoredSettings {
    settings: Settings,
    storage: Storage,
}

impl StoredSettings {
    pub fn get(&self) -> &Settings {
        &self.settings
    }

    /// Returns a warning if the change will not outlast this run.
    pub fn change(&mut self, change: impl Fn(&mut Settings)) -> Option<Toast> {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings == before {
            return None;
        }
        let cause = self.store(change).err()?;
        Some(Toast::note(format!("This setting is not saved: {cause}.")))
    }

    /// Changes what is stored now, since another window may have changed other settings.
    fn store(&self, change: impl Fn(&mut Settings)) -> anyhow::Result<()> {
        let mut stored = match stored_text::load(&self.storage, Settings::NAME, Settings::read) {
            Ok(Some(stored)) => stored,
            Ok(None) | Err(Unreadable { is_set_aside: true, .. }) => self.settings.clone(),
            Err(_) => anyhow::bail!(
                "the stored {} could not be read, and is left as it is",
                Settings::NAME
            ),
        };
        change(&mut stored);
        Ok(self.storage.write(Settings::NAME, &stored.text()?)?)
    }
}
