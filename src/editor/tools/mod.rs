//! The tools for drawing, selecting and inspecting. They turn strokes into edits, and change nothing themselves.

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
pub use scope::{Lens, Pixel, Ray, Scope};
pub use selection::Selection;
pub use stamp::{Stamp, Turn};
pub use toolbox::{Tool, Toolbox};
