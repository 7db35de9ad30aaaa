//! TODO: say what this folder holds.

mod command_events;
pub mod fate;
mod open_world;
mod publisher;
pub mod queue;
