//! Long work that a session does between steps: identifying a pattern, searching for rules, a census and an animation.

mod animation;
mod census;
mod job;

pub(crate) use animation::Animation;
pub use animation::Frames;
pub(crate) use census::BackgroundCensus;
pub(crate) use job::Job;
pub use job::{Answer, JobProgress};
