//! Keeps the user's colours and the site's address.

use formats::{FormatError, Settings};

use super::Storage;
use super::stored_text::{self, LoadError};

#[derive(Debug, thiserror::Error)]
pub enum SettingsError {
    #[error(
        "the stored {} could not be read, and is left as it is",
        Settings::NAME
    )]
    WouldOverwrite,
    #[error(transparent)]
    Failed(#[from] FormatError),
}

pub struct StoredSettings {
    settings: Settings,
    storage: Storage,
}

impl StoredSettings {
    /// Loads the settings. If they cannot be read, returns the defaults and the reason.
    pub fn load(storage: Storage) -> (Self, Option<LoadError>) {
        match stored_text::load(&storage, Settings::NAME, Settings::read) {
            Ok(settings) => (
                Self {
                    settings: settings.unwrap_or_default(),
                    storage,
                },
                None,
            ),
            Err(problem) => (
                Self {
                    settings: Settings::default(),
                    storage,
                },
                Some(problem),
            ),
        }
    }

    pub fn get(&self) -> &Settings {
        &self.settings
    }

    /// Changes the settings and stores them. After an error the change holds for this run only.
    pub fn change(&mut self, change: impl Fn(&mut Settings)) -> Result<(), SettingsError> {
        let before = self.settings.clone();
        change(&mut self.settings);
        if self.settings == before {
            return Ok(());
        }
        // The stored settings are read again, because another window may have changed others.
        let mut stored = match stored_text::load(&self.storage, Settings::NAME, Settings::read) {
            Ok(Some(stored)) => stored,
            Ok(None) | Err(LoadError::SetAside { .. }) => self.settings.clone(),
            Err(LoadError::InPlace(_)) => return Err(SettingsError::WouldOverwrite),
        };
        change(&mut stored);
        self.storage
            .write(Settings::NAME, &stored.text()?)
            .map_err(FormatError::from)?;
        Ok(())
    }
}
