//! TODO: say what this folder holds.

mod about;
pub mod controls;
pub mod export;
mod film_options;
mod graph;
mod rule_editor;
mod swipe;
mod view;
mod world;
