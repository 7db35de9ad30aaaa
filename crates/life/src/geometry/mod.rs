//! Coordinates and shapes: positions, boxes, orientations, and the sides and edges of a world.

mod axis;
mod bounds;
mod cell;
mod dimensions;
mod offset;
mod orientation;
mod symmetry;
mod topology;
mod twist;

pub use axis::Axis;
pub use bounds::Bounds;
pub use cell::{ALIVE, Cell, MAX_COORDINATE, Position, add, half_faded_state, subtract};
pub use dimensions::Dimensions;
pub use offset::Offset;
pub use orientation::Orientation;
pub(crate) use orientation::dot;
pub(crate) use symmetry::CentredSymmetry;
pub use symmetry::Symmetry;
pub use topology::{Edges, Topology};
pub use twist::Twist;
