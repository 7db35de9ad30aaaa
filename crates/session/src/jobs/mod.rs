//! Long work that a session does between steps: identifying a pattern, searching for rules, a census, an animation
//! and the preview of a held pattern.

mod animation;
mod census;
mod job;
mod preview;

pub(crate) use animation::Animation;
pub use animation::Frames;
pub(crate) use census::BackgroundCensus;
pub(crate) use job::Job;
pub use job::{Answer, JobProgress};
pub(crate) use preview::BackgroundPreview;
pub use preview::{Behaviour, Forecast, Lane};
