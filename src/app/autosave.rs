//! Keeps the world against a crash or a closed tab, and offers it at the next start.

use bevy::prelude::*;

use super::slot::Slot;
use super::ui::Toast;
use crate::formats;
use crate::scene::{Options, Story};

/// The second keeps a world whose offer is still unanswered when new work is saved.
const NAMES: [&str; 2] = ["autosave", "autosave-older"];

pub(super) fn plugin(app: &mut App) {
    let read = |text: &str| {
        let story = formats::read(text.as_bytes(), "the last world", &Options::default())?;
        Ok(Offer { story, text: text.to_owned() })
    };
    let [(newest, first), (older, second)] = NAMES
        .map(|name| Slot::open(app, name, "The world from last time cannot be restored", read));
    let offers = first.into_iter().chain(second).collect();
    app.insert_resource(Autosave {
        offers,
        current: None,
        slots: [newest, older],
        is_failing: false,
    });
}

struct Offer {
    story: Story,
    text: String,
}

#[derive(Resource)]
pub struct Autosave {
    /// The newest first. Each is in a slot.
    offers: Vec<Offer>,
    /// The text of this run's world, once it has been worth keeping.
    current: Option<String>,
    slots: [Slot; 2],
    is_failing: bool,
}

impl Autosave {
    pub fn offered_titles(&self) -> Vec<&str> {
        self.offers.iter().map(|offer| offer.story.title.as_str()).collect()
    }

    /// It is this run's world from now on.
    pub fn restore(&mut self, index: usize) -> Option<Story> {
        let Offer { story, text } =
            (index < self.offers.len()).then(|| self.offers.remove(index))?;
        self.current = Some(text);
        Some(story)
    }

    pub fn decline(&mut self) {
        self.offers.clear();
        // At worst they are offered once more.
        let _ = self.write();
    }

    /// Returns a warning, once for each spell of failures.
    pub fn store(&mut self, text: Result<String, ()>) -> Option<Toast> {
        let stored = text.map_err(|()| "it is too large".to_owned()).and_then(|text| {
            self.current = Some(text);
            self.offers.truncate(NAMES.len() - 1);
            self.write()
        });
        let was_failing = std::mem::replace(&mut self.is_failing, stored.is_err());
        let cause = stored.err().filter(|_| !was_failing)?;
        Some(Toast::note(format!("This world is not being saved automatically: {cause}.")))
    }

    /// The older slot goes first, so that a world on its way there is never in neither.
    fn write(&mut self) -> Result<(), String> {
        let mut texts = self.current.iter().chain(self.offers.iter().map(|offer| &offer.text));
        let [newest, older] = [(); 2].map(|()| texts.next().map_or("", String::as_str));
        self.slots[1].write(older).and_then(|()| self.slots[0].write(newest))
    }
}
