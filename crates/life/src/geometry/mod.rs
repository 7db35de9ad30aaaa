//! TODO: say what this folder holds.

pub mod axis;
pub mod cell;
pub mod dimensions;
pub mod offset;
pub mod symmetry;
pub mod topology;
pub mod twist;
