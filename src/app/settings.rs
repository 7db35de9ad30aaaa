//! Remembers the user's colours and the site's address.

use bevy::prelude::*;

use super::camera::Rig;
use super::slot::Slot;
use super::ui::Toast;
use crate::formats::Settings;

pub(super) fn plugin(app: &mut App) {
    let (slot, stored) =
        Slot::open(app, Settings::NAME, "The settings are not used", Settings::read);
    let settings = stored.unwrap_or_default();
    app.world_mut().resource_mut::<Rig>().look = settings.look();
    app.insert_resource(StoredSettings { settings, slot });
}

#[derive(Resource)]
pub struct StoredSettings {
    settings: Settings,
    slot: Slot,
}

impl StoredSettings {
    pub fn get(&self) -> &Settings {
        &self.settings
    }

    /// Returns a warning if the change will not outlast this run.
    pub fn change(&mut self, change: impl FnOnce(&mut Settings)) -> Option<Toast> {
        let before = self.settings.clone();
        change(&mut self.settings);
        let text = (self.settings != before).then(|| self.settings.text())?;
        let cause = text
            .map_err(|error| error.to_string())
            .and_then(|text| self.slot.write(&text))
            .err()?;
        Some(Toast::note(format!("This setting is not saved: {cause}.")))
    }
}
