//! The tools for drawing, selecting and inspecting. A tool turns strokes into edits, and never changes the world
//! itself.

mod aim;
mod error;
mod explain;
mod scope;
mod selection;
mod stamp;
#[cfg(test)]
mod tests;
mod toolbox;

pub use aim::Plane;
pub use error::{MAX_CELLS, ToolError};
pub use explain::{Explanation, Neighbour};
pub use scope::{Lens, Pixel, Ray, ToolContext};
pub use selection::Selection;
pub use stamp::{Stamp, Turn};
pub use toolbox::{Tool, Toolbox};
