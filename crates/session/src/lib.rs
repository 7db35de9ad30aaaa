//! The world behind its queue: requests go in, and snapshots and results come out.

pub mod editor;
mod files;
#[cfg_attr(any(not(feature = "gpu"), target_arch = "wasm32"), path = "no_gpu.rs")]
pub mod gpu;
mod jobs;
pub mod lessons;
pub mod picture;
pub mod protocol;
pub mod storage;
#[cfg(any(test, feature = "testing"))]
pub mod testing;
#[cfg(test)]
mod tests;
mod world;

pub use files::autosave::Autosave;
pub use files::opener::File;
pub use files::pasted_code::code_under;
pub use files::saved_file::SavedFile;
pub use jobs::census_report::{CensusReport, CensusStatus, Find, ObjectKind};
pub use jobs::job::{Answer, JobProgress};
pub use protocol::messages::{Event, Request};
pub use protocol::snapshot::{Capture, Snapshot, file_stem};
pub use world::fate::Fate;
pub use world::queue::Session;
