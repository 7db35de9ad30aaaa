//! A text that is kept between runs, and never written over unless it was understood.

use bevy::prelude::*;

use super::action::Action;
use super::platform;
use super::ui::Toast;
use crate::formats::FormatError;

pub struct Slot {
    name: &'static str,
    /// What it holds, so that the same text is not written again.
    text: String,
    /// Why it must stay as it is.
    lock: Option<String>,
}

impl Slot {
    /// Reads what is stored, if anything. A problem is told after `failure`.
    pub fn open<T>(
        app: &mut App,
        name: &'static str,
        failure: &str,
        read: impl FnOnce(&str) -> Result<T, FormatError>,
    ) -> (Self, Option<T>) {
        let mut slot = Self { name, text: String::new(), lock: None };
        let problem = match platform::read_stored(name) {
            Ok(text) if text.is_empty() => return (slot, None),
            Ok(text) => match read(&text) {
                Ok(value) => return (Self { text, ..slot }, Some(value)),
                // It must be there when the newer Lifecube runs again.
                Err(error @ FormatError::Newer { .. }) => slot.lock(error.to_string()),
                Err(error) => match slot.set_aside(&text) {
                    Ok(name) => format!("{error}. It was set aside as {name}"),
                    Err(_) => slot.lock(error.to_string()),
                },
            },
            Err(error) => slot.lock(error.to_string()),
        };
        app.world_mut().write_message(Action::Tell(Toast::error(format!("{failure}: {problem}."))));
        (slot, None)
    }

    fn lock(&mut self, problem: String) -> String {
        self.lock =
            Some(format!("the stored {} could not be read, and is left as it is", self.name));
        problem
    }

    fn set_aside(&self, text: &str) -> std::io::Result<String> {
        let name = format!("{}.damaged", self.name);
        platform::write_stored(&name, text)?;
        platform::write_stored(self.name, "").map(|()| name)
    }

    pub fn write(&mut self, text: &str) -> Result<(), String> {
        if text != self.text {
            self.lock.clone().map_or(Ok(()), Err)?;
            platform::write_stored(self.name, text).map_err(|error| error.to_string())?;
            text.clone_into(&mut self.text);
        }
        Ok(())
    }
}
