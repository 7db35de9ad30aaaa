//! Tests of the built program and of the public library, as users call them.

mod cli;
mod deep_time;
mod families;
#[cfg(target_os = "linux")]
mod faults;
mod library;
#[cfg(target_os = "linux")]
mod long_runs;
mod objects;
mod promises;
mod reopening;
mod search;
#[path = "../support/mod.rs"]
mod support;
mod vectors;
