//! Coordinates and shapes: positions, boxes, orientations, and the sides and edges of a world.

mod axis;
mod cell;
mod dimensions;
mod offset;
mod orientation;
mod symmetry;
mod topology;
mod twist;

pub use axis::Axis;
pub use cell::{
    ALIVE, Bounds, Cell, MAX_COORDINATE, Population, Position, add, half_faded_state, subtract,
};
pub use dimensions::Dimensions;
pub use offset::Offset;
pub use orientation::Orientation;
pub(crate) use orientation::dot;
pub use symmetry::Symmetry;
pub use topology::{Edges, Topology};
pub use twist::Twist;
