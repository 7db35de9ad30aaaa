//! The settings file, which keeps the user's choices between runs of the app.

use std::collections::BTreeSet;

use scene::{Background, Colouring, Palette, Style};
use serde::{Deserialize, Serialize};

use super::ron_text;
use super::version::{VERSION_1, check_version};
use crate::FormatError;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    /// The address of the site that links made on the desktop point to.
    pub site: String,
    /// The first release stored colours in the next three fields, and not in `style`. A default value there means no
    /// choice.
    colouring: Colouring,
    palette: Palette,
    background: Background,
    /// The user's own colours and light, which override those of every preset.
    style: Style,
    /// Whether cells move smoothly. `None` follows the system's setting for reduced motion.
    pub smooth_motion: Option<bool>,
    /// Whether a preset starts over when its show has ended.
    pub grows_again: bool,
    /// The names of the hints that the user has followed.
    pub retired_hints: BTreeSet<String>,
}

#[derive(Deserialize)]
#[serde(rename = "Settings")]
struct VersionOnly {
    version: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION_1,
            // `trunk serve` puts the site at this address.
            site: "http://127.0.0.1:8080/".to_owned(),
            colouring: Colouring::default(),
            palette: Palette::default(),
            background: Background::default(),
            style: Style::default(),
            smooth_motion: None,
            grows_again: true,
            retired_hints: BTreeSet::new(),
        }
    }
}

impl Settings {
    /// The name that the settings are stored under.
    pub const NAME: &str = "settings.ron";

    pub fn read(text: &str) -> Result<Self, FormatError> {
        let VersionOnly { version } = ron_text::parse(text, "settings file")?;
        check_version("the settings file", version, VERSION_1)?;
        ron_text::parse(text, "settings file")
    }

    pub fn text(&self) -> Result<String, FormatError> {
        Ok(format!(
            "// Lifecube's settings.\n{}\n",
            ron_text::text_of(self)?
        ))
    }

    pub fn style(&self) -> Style {
        fn chosen<T: Default + PartialEq>(value: T) -> Option<T> {
            (value != T::default()).then_some(value)
        }
        self.style.or(Style {
            colouring: chosen(self.colouring),
            palette: chosen(self.palette),
            background: chosen(self.background),
            ..Style::default()
        })
    }

    pub fn add_to_style(&mut self, choices: Style) {
        self.style = choices.colours_and_light().or(self.style);
    }

    pub fn forget_style(&mut self) {
        *self = Self {
            site: self.site.clone(),
            smooth_motion: self.smooth_motion,
            grows_again: self.grows_again,
            retired_hints: self.retired_hints.clone(),
            ..Self::default()
        };
    }
}
