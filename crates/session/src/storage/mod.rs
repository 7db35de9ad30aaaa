//! What outlasts a run: files on the disk, and the settings and autosaves on the disk or in the browser.

mod autosaves;
#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
pub mod disk;
pub mod entropy;
mod settings;
mod stored_text;

pub use autosaves::{Autosaves, Entry};
#[cfg(target_arch = "wasm32")]
pub use browser::{NameLock, Storage};
#[cfg(not(target_arch = "wasm32"))]
pub use disk::{NameLock, Storage};
pub use settings::StoredSettings;
pub use stored_text::LoadError;
