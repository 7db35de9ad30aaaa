//! Scratch worlds for small patterns under totalistic rules, which a search fills and empties millions of times.
//!
//! A scratch world gives the same cells as the engines, and skips what they need for large worlds: threads, limits,
//! edges and chunks of 64 cells a side.

mod block;
mod box_3d;
mod cube_rule;
mod fading;
mod grid;
mod stepper_2d;
mod stepper_3d;
mod tiles_2d;
mod tiles_3d;
mod window;
mod world;

pub use world::ScratchWorld;
