//! The open world behind its queue. `queue.rs` decides what to do next, and `open_world.rs` does it.

mod command_events;
mod fate;
mod open_world;
mod publisher;
mod queue;

pub use fate::Fate;
pub use queue::Session;
