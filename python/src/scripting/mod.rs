//! What the Python package wraps. It is no part of the library's promises, and changes with `python/`.

mod files;
mod flags;
mod making;
mod refusal;
mod sinks;
mod studies;
mod world;

pub use flags::Flags;
pub use making::presets;
pub use refusal::{Cause, Refusal};
pub use studies::census;
pub use world::World;
