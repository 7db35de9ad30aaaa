//! The few choices that outlast a run of the app.

use serde::{Deserialize, Serialize};

use super::ron_text;
use crate::formats::FormatError;
use crate::formats::error::VERSION;
use crate::scene::{Background, Colouring, Look, Palette};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    /// Where links made on the desktop point.
    pub site: String,
    colouring: Colouring,
    palette: Palette,
    background: Background,
}

#[derive(Deserialize)]
#[serde(rename = "Settings")]
struct Versioned {
    version: u32,
}

impl Default for Settings {
    fn default() -> Self {
        let Look {
            colouring,
            palette,
            background,
            ..
        } = Look::default();
        // `trunk serve` puts the site at this address.
        let site = "http://127.0.0.1:8080/".to_owned();
        Self {
            version: VERSION,
            site,
            colouring,
            palette,
            background,
        }
    }
}

impl Settings {
    /// What they are stored under.
    pub const NAME: &str = "settings.ron";

    pub fn read(text: &str) -> Result<Self, FormatError> {
        let Versioned { version } = ron_text::parse(text, "settings file")?;
        FormatError::check_version("the settings file", version)?;
        ron_text::parse(text, "settings file")
    }

    pub fn text(&self) -> Result<String, FormatError> {
        Ok(format!(
            "// Lifecube's settings.\n{}\n",
            ron_text::text_of(self)?
        ))
    }

    pub fn look(&self) -> Look {
        let Self {
            colouring,
            palette,
            background,
            ..
        } = *self;
        Look {
            colouring,
            palette,
            background,
            ..Look::default()
        }
    }

    /// Keeps only what the user changed, since the rest of a look may have come with a link.
    pub fn note_change(&mut self, before: Look, after: Look) {
        fn note<T: PartialEq>(kept: &mut T, before: T, after: T) {
            if before != after {
                *kept = after;
            }
        }
        note(&mut self.colouring, before.colouring, after.colouring);
        note(&mut self.palette, before.palette, after.palette);
        note(&mut self.background, before.background, after.background);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_1: &str = include_str!("../../../tests/fixtures/v1/settings.ron");

    #[test]
    fn version_1_settings_open_whole() {
        let settings = Settings::read(VERSION_1).unwrap();
        let Look {
            colouring,
            palette,
            background,
            ..
        } = settings.look();
        assert_eq!(settings.site.as_str(), "https://example.org/life/");
        assert_eq!(colouring, Colouring::Distance);
        assert_eq!(palette, Palette::Ice);
        assert_eq!(background, Background::Dusk);
        assert_eq!(Settings::read(&settings.text().unwrap()).unwrap(), settings);
    }

    #[test]
    fn the_colours_of_a_link_do_not_become_settings() {
        let mut settings = Settings::default();
        let linked = Settings::read(VERSION_1).unwrap().look();
        settings.note_change(
            linked,
            Look {
                palette: Palette::Moss,
                ..linked
            },
        );
        assert_eq!(
            settings.look(),
            Look {
                palette: Palette::Moss,
                ..Look::default()
            }
        );
    }
}
