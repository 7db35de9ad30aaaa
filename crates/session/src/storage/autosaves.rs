//! Keeps each piece of the user's work under a name of its own, and lists what is kept.
//!
//! Every window or tab shares the storage. A window overwrites a name only while that name still holds the text which
//! the window last wrote or restored, so it never destroys another window's work.

use std::hash::BuildHasher;
use std::io;

use formats::AutosaveFile;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::stored_text::{self, LoadError};
use super::{NameLock, Storage, entropy};

/// The start of every autosave's name. The first release's names, `autosave` and `autosave-older`, match it too.
const PREFIX: &str = "autosave";

/// The name of the stored list of autosaves that are no longer offered at start-up, one to a line.
const DISMISSED: &str = "dismissed";

/// An autosave in the list of offers or of recent work.
pub struct Entry {
    pub name: String,
    pub world: AutosaveFile,
    /// The stored text of an autosave that has been deleted since the list was made.
    deleted_text: Option<String>,
}

impl Entry {
    pub fn is_deleted(&self) -> bool {
        self.deleted_text.is_some()
    }
}

pub struct Autosaves {
    storage: Storage,
    /// The work of earlier runs that has not been dismissed, the newest first.
    offers: Vec<Entry>,
    /// Every autosave that existed at the last listing, the newest first.
    recent: Vec<Entry>,
    /// The name in storage of each of the session's autosave slots, and a hash of the text last seen there.
    slots: FxHashMap<usize, (String, u64)>,
    /// The name that was last written, and its lock. Other windows do not offer a locked name at start-up.
    claim: Option<(String, Option<NameLock>)>,
    /// The text that could not be stored for each slot, to try again when there is more room.
    unstored: FxHashMap<usize, String>,
}

impl Autosaves {
    pub fn new(storage: Storage) -> Self {
        Self {
            storage,
            offers: Vec::new(),
            recent: Vec::new(),
            slots: FxHashMap::default(),
            claim: None,
            unstored: FxHashMap::default(),
        }
    }

    pub fn offers(&self) -> &[Entry] {
        &self.offers
    }

    pub fn recent(&self) -> &[Entry] {
        &self.recent
    }

    /// Offers the autosaves among these names, and returns what is wrong with any that cannot be read.
    pub fn offer(&mut self, mut names: Vec<String>) -> Vec<LoadError> {
        let dismissed = self.dismissed();
        names.retain(|name| !dismissed.contains(name));
        let (offers, problems) = self.load(names);
        self.offers = offers;
        problems
    }

    /// Reads the list of recent work, and returns what is wrong with any autosave that cannot be read.
    pub fn list(&mut self) -> Vec<LoadError> {
        self.store_refused();
        let (recent, problems) = self.load(self.storage.names());
        self.recent = recent;
        problems
    }

    fn load(&self, mut names: Vec<String>) -> (Vec<Entry>, Vec<LoadError>) {
        // Locks, temporary files and damaged texts all have an extension, which autosaves lack.
        names.retain(|name| name.starts_with(PREFIX) && !name.contains('.'));
        let mut entries = Vec::<Entry>::new();
        let mut problems = Vec::new();
        for name in names {
            match stored_text::load(&self.storage, &name, AutosaveFile::read) {
                Ok(Some(world)) => {
                    let is_newer =
                        |it: &Entry| (it.world.kept_at, &it.name) > (world.kept_at, &name);
                    let index = entries.partition_point(is_newer);
                    let deleted_text = None;
                    entries.insert(
                        index,
                        Entry {
                            name,
                            world,
                            deleted_text,
                        },
                    );
                }
                Ok(None) => {}
                Err(error) => problems.push(error),
            }
        }
        (entries, problems)
    }

    /// Hides the offers until the next start-up.
    pub fn hide_offers(&mut self) {
        self.offers.clear();
    }

    /// Dismisses the offers. Dismissed work stays in the recent list, and is not offered again unless it is changed.
    pub fn dismiss_offers(&mut self) {
        let mut dismissed = self.dismissed();
        dismissed.extend(self.offers.drain(..).map(|entry| entry.name));
        let stored = self.storage.names();
        dismissed.retain(|name| stored.contains(name));
        self.set_dismissed(&dismissed);
    }

    fn dismissed(&self) -> Vec<String> {
        let text = self.storage.read(DISMISSED).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }

    fn set_dismissed(&self, names: &[String]) {
        // If this fails, the names are only offered again.
        let _ = self.storage.write(DISMISSED, &names.join("\n"));
    }

    /// The text stored under `name`, or `None` if there is no longer any.
    pub fn text(&self, name: &str) -> Option<String> {
        self.storage.read(name).ok().filter(|text| !text.is_empty())
    }

    #[cfg(target_arch = "wasm32")]
    pub fn name_of(&self, slot: usize) -> Option<&str> {
        self.slots.get(&slot).map(|(name, _)| name.as_str())
    }

    /// Notes that a slot was restored from `name`, so that its further work is stored under that name.
    pub fn note_restored(&mut self, slot: usize, name: String, text: &[u8]) {
        self.slots.insert(slot, (name, hash(text)));
    }

    pub fn store(&mut self, slot: usize, text: String) -> io::Result<()> {
        let is_unchanged = |(name, seen): &&(String, u64)| {
            self.text(name)
                .is_some_and(|stored| hash(stored.as_bytes()) == *seen)
        };
        let known = self.slots.get(&slot).filter(is_unchanged);
        let name = known.map_or_else(new_name, |(name, _)| name.clone());
        if self
            .claim
            .as_ref()
            .is_none_or(|(claimed, _)| *claimed != name)
        {
            self.claim = Some((name.clone(), self.storage.claim(&name)));
            let mut dismissed = self.dismissed();
            if dismissed.extract_if(.., |other| *other == name).count() > 0 {
                self.set_dismissed(&dismissed);
            }
        }
        if let Err(error) = self.storage.write(&name, &text) {
            self.unstored.insert(slot, text);
            return Err(error);
        }
        self.unstored.remove(&slot);
        self.slots.insert(slot, (name, hash(text.as_bytes())));
        Ok(())
    }

    /// Tries again to store the texts that failed. Any that fail again go on waiting.
    pub fn store_refused(&mut self) {
        for (slot, text) in std::mem::take(&mut self.unstored) {
            let _ = self.store(slot, text);
        }
    }

    /// Deletes an autosave of the list, and uses the room to store any texts that failed earlier.
    pub fn delete(&mut self, name: &str) {
        let text = self.text(name).unwrap_or_default();
        self.storage.remove(name);
        if let Some(entry) = self.recent.iter_mut().find(|entry| entry.name == name) {
            entry.deleted_text = Some(text);
        }
        self.store_refused();
    }

    pub fn undelete(&mut self, name: &str) -> io::Result<()> {
        let entry = self.recent.iter_mut().find(|entry| entry.name == name);
        if let Some(entry) = entry
            && let Some(text) = &entry.deleted_text
        {
            self.storage.write(name, text)?;
            entry.deleted_text = None;
        }
        Ok(())
    }
}

fn hash(text: &[u8]) -> u64 {
    FxBuildHasher.hash_one(text)
}

/// Makes a unique name. Names sort by their time of creation, which orders the autosaves made within one second.
fn new_name() -> String {
    let now = web_time::UNIX_EPOCH.elapsed().unwrap_or_default();
    let random = entropy::random_number() as u32;
    format!("{PREFIX}-{:014x}{random:08x}", now.as_micros() as u64)
}
