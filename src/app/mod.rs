//! The window. `plugins.rs` lists its parts, and `schedule.rs` the order that they run in.

mod action;
mod camera;
mod export;
mod input;
pub mod launch;
mod platform;
mod plugins;
mod render_sync;
mod schedule;
mod simulation;
mod storage;
#[cfg(test)]
mod tests;
mod ui;
