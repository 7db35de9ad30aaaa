//! Everything that passes between a session and its user interface. All of it derives Borsh, so that it can cross
//! between a page and its worker.

mod census_report;
mod failure;
#[cfg(any(test, target_arch = "wasm32"))]
mod known_pages;
mod messages;
mod snapshot;
#[cfg(any(test, target_arch = "wasm32"))]
pub mod wire;

pub use census_report::{CensusReport, CensusStatus, Find, ObjectKind};
pub use failure::{Attempt, Failure};
pub use messages::{Event, Request};
pub use snapshot::{Capture, Snapshot, file_stem};
