//! Keeps the world against a crash or a closed tab, and offers it at the next start.

use bevy::prelude::*;

use super::platform;
use super::ui::Toast;
use crate::formats;
use crate::scene::{Options, Story};

pub(super) fn plugin(app: &mut App) {
    let read = |text: String| formats::read(text.as_bytes(), "the last world", &Options::default());
    let found = platform::read_autosave().filter(|text| !text.is_empty()).map(read).transpose();
    let problem = found.as_ref().err().map(|error| {
        Toast::error(format!("The world from last time cannot be restored: {error}."))
    });
    // One from a newer Lifecube must be there when that runs again.
    let is_locked = matches!(found, Err(formats::FormatError::Newer { .. }));
    app.insert_resource(Autosave {
        offer: found.ok().flatten(),
        is_locked,
        is_failing: false,
        has_stored: false,
    });
    app.world_mut().write_message_batch(problem.map(super::action::Action::Tell));
}

#[derive(Resource)]
pub struct Autosave {
    /// It stays on offer, even once newer work has replaced it in storage.
    pub offer: Option<Story>,
    is_locked: bool,
    is_failing: bool,
    has_stored: bool,
}

impl Autosave {
    /// Takes the offer away. A declined world is not offered again.
    pub fn answer(&mut self, is_wanted: bool) -> Option<Story> {
        if !is_wanted && !self.has_stored {
            // At worst it is offered once more.
            let _ = platform::write_autosave("");
        }
        self.offer.take().filter(|_| is_wanted)
    }

    /// Returns a warning, once for each spell of failures.
    pub fn store(&mut self, text: Result<String, ()>) -> Option<Toast> {
        let stored = match text {
            _ if self.is_locked => Err("the stored world is from a newer Lifecube".to_owned()),
            Ok(text) => platform::write_autosave(&text).map_err(|error| error.to_string()),
            Err(()) => Err("it is too large".to_owned()),
        };
        self.has_stored |= stored.is_ok();
        let was_failing = std::mem::replace(&mut self.is_failing, stored.is_err());
        stored.err().filter(|_| !was_failing).map(|cause| {
            Toast::note(format!("This world is not being saved automatically: {cause}."))
        })
    }
}
