//! Tests of the built program and of the public library, as users call them.
//!
//! Tests that need other programs are ignored unless asked for: `cargo test --test program golly:: -- --ignored`.

mod circuits;
mod cli;
mod collection;
mod collisions;
mod deep_time;
mod families;
#[cfg(target_os = "linux")]
mod faults;
mod golly;
mod library;
#[cfg(target_os = "linux")]
mod long_runs;
mod objects;
mod promises;
mod reopening;
mod search;
mod support;
mod three_dimensions;
mod vectors;
#[cfg(all(feature = "app", target_os = "linux"))]
mod window;
