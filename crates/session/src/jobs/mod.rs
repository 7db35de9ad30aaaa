//! TODO: say what this folder holds.

pub mod census;
pub mod census_report;
pub mod job;
mod soup_series;
