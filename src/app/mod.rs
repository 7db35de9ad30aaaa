//! The window. `plugins.rs` lists its parts, and `schedule.rs` the order that they run in.

mod action;
mod autosave;
mod camera;
mod clock;
mod drawing;
mod export;
mod field_name;
mod files;
mod hints;
mod input;
pub mod launch;
mod lessons;
mod objects;
mod platform;
mod plugins;
mod projector;
mod render_sync;
mod schedule;
mod settings;
mod sharing;
mod simulation;
#[cfg(test)]
mod tests;
mod tools;
mod ui;
