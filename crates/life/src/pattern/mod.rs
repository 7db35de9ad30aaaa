//! A set of cells, apart from any rule or world.
//!
//! A pattern is packed to about a bit a cell, so that it can hold whatever a world can.

mod builder;
mod cell_set;
mod error;
mod packed;
mod strip;

pub use builder::PatternBuilder;
pub use cell_set::Pattern;
pub use error::PatternError;
pub use strip::Strip;
