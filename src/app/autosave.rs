//! Keeps the world against a crash or a closed tab, and offers it at the next start.

use bevy::prelude::*;

use super::slot::Slot;
use super::ui::Toast;
use crate::formats;
use crate::scene::{Options, Story};

pub(super) fn plugin(app: &mut App) {
    let read = |text: &str| formats::read(text.as_bytes(), "the last world", &Options::default());
    let (slot, offer) =
        Slot::open(app, "autosave", "The world from last time cannot be restored", read);
    app.insert_resource(Autosave { offer, slot, is_failing: false, has_stored: false });
}

#[derive(Resource)]
pub struct Autosave {
    /// It stays on offer, even once newer work has replaced it in storage.
    pub offer: Option<Story>,
    slot: Slot,
    is_failing: bool,
    has_stored: bool,
}

impl Autosave {
    /// Takes the offer away. A declined world is not offered again.
    pub fn answer(&mut self, is_wanted: bool) -> Option<Story> {
        if !is_wanted && !self.has_stored {
            // At worst it is offered once more.
            let _ = self.slot.write("");
        }
        self.offer.take().filter(|_| is_wanted)
    }

    /// Returns a warning, once for each spell of failures.
    pub fn store(&mut self, text: Result<String, ()>) -> Option<Toast> {
        let stored =
            text.map_err(|()| "it is too large".to_owned()).and_then(|text| self.slot.write(&text));
        self.has_stored |= stored.is_ok();
        let was_failing = std::mem::replace(&mut self.is_failing, stored.is_err());
        stored.err().filter(|_| !was_failing).map(|cause| {
            Toast::note(format!("This world is not being saved automatically: {cause}."))
        })
    }
}
