//! TODO: say what this folder holds.

pub mod collisions;
pub mod liveliness;
mod rule_generator;
pub mod rules;
pub mod ships;
pub mod soup_survival;
mod statistics;
