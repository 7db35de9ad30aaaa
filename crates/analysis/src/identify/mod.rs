//! Identifies a pattern by running it until there is proof of what it is. Start with `identifier.rs`.
//!
//! A pattern that does not simply repeat is proved to be *ash*, which is objects that never meet, or a *mechanism*,
//! which is a periodic core that may emit objects.

mod ash;
mod detector;
mod emitters;
mod extractor;
mod guesses;
mod identifier;
mod inventory;
mod mechanism;
mod mechanism_proof;
mod report;
mod rerun;

pub use emitters::{Emitter, emitters_in};
pub use identifier::{Evidence, Identifier, TooLargeToIdentify};
pub use report::Report;
