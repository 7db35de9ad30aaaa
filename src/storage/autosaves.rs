//! Keeps the world against a crash or a closed tab, and offers it at the next start.
//!
//! Each window or tab writes under a name of its own, and is offered only the names whose writers
//! have gone.

use std::cmp::Reverse;
use std::io;

use super::stored_text::{self, Unreadable};
use super::{Claim, Storage, entropy};
use crate::formats::KeptWorld;

/// The first release's `autosave` and `autosave-older` begin with it too.
const PREFIX: &str = "autosave";

/// Unanswered offers past this many are deleted, the oldest first.
const MAX_OFFERS: usize = 10;

pub struct Offer {
    name: String,
    pub world: KeptWorld,
}

pub struct Autosaves {
    storage: Storage,
    /// The newest first, once they have been looked for.
    offers: Option<Vec<Offer>>,
    own_name: Option<String>,
    claims: Vec<Claim>,
    /// What the storage last refused, to try again when there is more room.
    unstored: Option<String>,
}

impl Autosaves {
    pub fn new(storage: Storage) -> Self {
        Self {
            storage,
            offers: None,
            own_name: None,
            claims: Vec::new(),
            unstored: None,
        }
    }

    pub fn offers(&self) -> &[Offer] {
        self.offers.as_deref().unwrap_or_default()
    }

    pub fn has_nothing_to_offer(&self) -> bool {
        self.offers.as_ref().is_some_and(Vec::is_empty)
    }

    /// Offers the autosaves among these names, and returns what is wrong with any that cannot be read.
    pub fn offer(&mut self, mut names: Vec<String>) -> Vec<Unreadable> {
        // Locks, drafts and damaged texts have an extension.
        names.retain(|name| name.starts_with(PREFIX) && !name.contains('.'));
        names.sort();
        let mut offers = Vec::new();
        let mut problems = Vec::new();
        for name in names {
            match stored_text::load(&self.storage, &name, KeptWorld::read) {
                Ok(world) => offers.extend(world.map(|world| Offer { name, world })),
                Err(unreadable) => problems.push(unreadable),
            }
        }
        offers.sort_by_key(|offer| Reverse(offer.world.kept_at));
        for offer in offers.drain(MAX_OFFERS.min(offers.len())..) {
            self.storage.remove(&offer.name);
        }
        self.offers = Some(offers);
        problems
    }

    /// The text of an offered world, which is this run's from now on.
    ///
    /// It moves to a new name, so that neither it nor this run's earlier work is written over.
    pub fn restore(&mut self, index: usize) -> Option<String> {
        let offers = self.offers.as_mut().filter(|offers| index < offers.len())?;
        let Offer { name, world } = offers.remove(index);
        self.own_name = None;
        let stored = self.storage.read(&name).unwrap_or_default();
        if !stored.is_empty() && self.store(stored).is_ok() {
            self.storage.remove(&name);
        }
        Some(world.text)
    }

    /// Deletes the offers. That makes room, so it tries a refused autosave again, and says how that went.
    pub fn decline(&mut self) -> Option<io::Result<()>> {
        for offer in self.offers.replace(Vec::new()).unwrap_or_default() {
            self.storage.remove(&offer.name);
        }
        let unstored = self.unstored.take()?;
        Some(self.store(unstored))
    }

    pub fn store(&mut self, text: String) -> io::Result<()> {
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
