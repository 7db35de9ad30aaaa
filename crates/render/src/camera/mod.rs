//! The geometry between cells and pixels, and the search for a pose that frames the cells.

mod framer;
mod lens;
mod shot;

pub use framer::{Framer, flat_pose, pose_for_box, usual_angles};
pub use lens::WindowLens;
pub use shot::Shot;
pub(crate) use shot::{HALF_VIEW, centre_and_half};
