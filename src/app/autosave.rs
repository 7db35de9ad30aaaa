//! Keeps the world against a crash or a closed tab, and offers it at the next start.
//!
//! Each window or tab writes under a name of its own, and is offered only the names whose writers
//! have gone.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::entropy;
use super::platform::{self, Claim, Courier, Storage};
use super::stored_text;
use super::ui::Toast;
use crate::formats::KeptWorld;

/// The first release's `autosave` and `autosave-older` begin with it too.
const PREFIX: &str = "autosave";

/// Unanswered offers past this many are deleted, the oldest first.
const MAX_OFFERS: usize = 10;

pub(super) fn add_to(app: &mut App, storage: Storage) {
    platform::find_unclaimed_names(&storage, app.world().resource::<Courier>());
    app.insert_resource(Autosave {
        storage,
        offers: None,
        own_name: None,
        claims: Vec::new(),
        unstored: None,
        is_failing: false,
    });
}

pub struct Offer {
    name: String,
    pub world: KeptWorld,
}

#[derive(Resource)]
pub struct Autosave {
    storage: Storage,
    /// The newest first, once they have been looked for.
    offers: Option<Vec<Offer>>,
    own_name: Option<String>,
    claims: Vec<Claim>,
    /// What the storage last refused, to try again when there is more room.
    unstored: Option<String>,
    is_failing: bool,
}

impl Autosave {
    pub fn offers(&self) -> &[Offer] {
        self.offers.as_deref().unwrap_or_default()
    }

    pub fn has_nothing_to_offer(&self) -> bool {
        self.offers.as_ref().is_some_and(Vec::is_empty)
    }

    /// Offers the autosaves among these names, and returns a warning for each that is unreadable.
    pub fn offer(&mut self, mut names: Vec<String>) -> Vec<Toast> {
        // Locks, drafts and damaged texts have an extension.
        names.retain(|name| name.starts_with(PREFIX) && !name.contains('.'));
        names.sort();
        let mut offers = Vec::new();
        let mut warnings = Vec::new();
        for name in names {
            match stored_text::load(&self.storage, &name, KeptWorld::read) {
                Ok(world) => offers.extend(world.map(|world| Offer { name, world })),
                Err(unreadable) => warnings.push(Toast::error(format!(
                    "The world from last time cannot be restored: {}.",
                    unreadable.problem
                ))),
            }
        }
        offers.sort_by_key(|offer| Reverse(offer.world.kept_at));
        for offer in offers.drain(MAX_OFFERS.min(offers.len())..) {
            self.storage.remove(&offer.name);
        }
        self.offers = Some(offers);
        warnings
    }

    /// The text of an offered world, which is this run's from now on.
    ///
    /// It moves to a new name, so that neither it nor this run's earlier work is written over.
    pub fn restore(&mut self, index: usize) -> Option<String> {
        let offers = self.offers.as_mut().filter(|offers| index < offers.len())?;
        let Offer { name, world } = offers.remove(index);
        self.own_name = None;
        let stored = self.storage.read(&name).unwrap_or_default();
        if !stored.is_empty() && self.write(stored).is_ok() {
            self.storage.remove(&name);
        }
        Some(world.text)
    }

    pub fn decline(&mut self) -> Option<Toast> {
        for offer in self.offers.replace(Vec::new()).unwrap_or_default() {
            self.storage.remove(&offer.name);
        }
        let unstored = self.unstored.take()?;
        self.store(Ok(unstored))
    }

    /// Returns a warning, once for each spell of failures.
    pub fn store(&mut self, text: Result<String, ()>) -> Option<Toast> {
        let stored = match text {
            Ok(text) => self.write(text).map_err(|error| error.to_string()),
            Err(()) => Err("it is too large".to_owned()),
        };
        let was_failing = std::mem::replace(&mut self.is_failing, stored.is_err());
        let cause = stored.err().filter(|_| !was_failing)?;
        Some(Toast::note(format!("This world is not being saved automatically: {cause}.")))
    }

    fn write(&mut self, text: String) -> std::io::Result<()> {
        let name = self.own_name.get_or_insert_with(|| {
            let name = format!("{PREFIX}-{:016x}", entropy::random_number());
            self.claims.extend(self.storage.claim(&name));
            name
        });
        let written = self.storage.write(name, &text);
        self.unstored = written.is_err().then_some(text);
        written
    }
}
