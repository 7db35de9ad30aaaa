//! Steppers for small patterns under totalistic rules, which are filled and emptied millions of times.
//!
//! They give the same cells as the engines, and skip what those need for large worlds: threads,
//! limits, edges and chunks of 64 cells a side.

mod flat;
mod outcomes;
mod solid;
mod tiles;
mod window;

pub(in crate::life) use flat::FlatScratch;
pub(in crate::life) use solid::SolidScratch;
