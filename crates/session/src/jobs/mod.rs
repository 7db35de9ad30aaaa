//! Long work that a session does between steps: identifying a pattern, searching for rules, and a census.

mod census;
mod job;

pub(crate) use census::BackgroundCensus;
pub(crate) use job::Job;
pub use job::{Answer, JobProgress};
