//! A world that someone is working on. A [`Session`] takes [`Request`]s, and answers with [`Event`]s and [`Snapshot`]s.
//!
//! The crate also holds the `editor`, the `picture`s made of a world, the `lessons`, and `storage` on the disk or in a
//! browser. It uses `life`, `scene`, `analysis` and `formats`, and knows nothing of Bevy or of windows.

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

pub use files::{Autosave, Exporter, File, SavedFile, ShapeOffer, ShapeUse, story_to_insert};
pub use jobs::{Answer, Behaviour, Forecast, Frames, JobProgress, Lane};
pub use protocol::{
    Attempt, Capture, CensusReport, CensusStatus, Event, Failure, Find, ObjectKind, Request,
    Snapshot, file_stem,
};
pub use world::{Fate, Session};
