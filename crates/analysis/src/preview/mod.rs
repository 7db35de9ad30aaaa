//! Looks ahead for a pattern that is about to be placed: its period and lanes, and what placing it will lead to.

mod aftermath;
mod forecaster;
mod lanes;
mod outcome;

pub use forecaster::Forecaster;
pub use lanes::{Course, LaneFinder};
pub use outcome::{Contact, Fate, Loss, Outcome};
