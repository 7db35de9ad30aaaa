//! The world behind its queue: requests go in, and snapshots and results come out.

#[cfg(all(feature = "gpu", not(target_arch = "wasm32")))]
pub mod adapter;
mod applying;
mod autosave;
pub mod editor;
mod fate;
mod finder;
mod findings;
mod job;
pub mod lessons;
mod messages;
mod opening;
mod pasted_code;
pub mod picture;
mod publisher;
mod queue;
mod saving;
mod snapshot;
mod soup_series;
pub mod storage;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod wire;
mod world;

pub use autosave::Autosave;
pub use fate::Fate;
pub use findings::{CensusReport, CensusStatus, Find, ObjectKind};
pub use job::{Answer, JobProgress};
pub use messages::{Event, Request};
pub use opening::File;
pub use pasted_code::code_under;
pub use queue::Session;
pub use saving::SavedFile;
pub use snapshot::{Capture, Snapshot, file_stem};
