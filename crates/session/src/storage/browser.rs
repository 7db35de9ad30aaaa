//! What the browser keeps between visits: the settings and the autosaves.

use std::io;

use wasm_bindgen::prelude::*;

/// The functions of `assets/web/stored.js`.
#[wasm_bindgen(js_namespace = stored)]
extern "C" {
    fn read(name: &str) -> Option<String>;
    fn write(name: &str, text: &str) -> bool;
    fn remove(name: &str);
    fn claim(name: &str);
    fn names() -> String;
}

/// Texts kept by name, which every tab shares.
#[derive(Clone)]
pub struct Storage;

/// A lock on a stored name, which the page holds until the tab closes or locks another name.
pub struct NameLock;

impl Storage {
    pub fn of_user() -> Self {
        Self
    }

    /// Reads the text stored under `name`, which is empty if there is none.
    pub fn read(&self, name: &str) -> io::Result<String> {
        Ok(read(name).unwrap_or_default())
    }

    pub fn write(&self, name: &str, text: &str) -> io::Result<()> {
        if write(name, text) {
            Ok(())
        } else {
            Err(io::Error::other(
                "the browser's storage is full or forbidden. Deleting from File > Recent makes room",
            ))
        }
    }

    pub fn remove(&self, name: &str) {
        remove(name);
    }

    pub fn names(&self) -> Vec<String> {
        names().lines().map(str::to_owned).collect()
    }

    pub fn claim(&self, name: &str) -> Option<NameLock> {
        claim(name);
        Some(NameLock)
    }
}
