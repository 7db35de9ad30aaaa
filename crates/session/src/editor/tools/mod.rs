//! The tools for drawing, selecting and inspecting. A tool turns strokes into edits, and never changes the world
//! itself.

mod context;
mod error;
mod explanation;
mod ray_cast;
mod selection;
mod stamp;
mod toolbox;

pub use context::{Lens, Pixel, Ray, ToolContext};
pub use error::{MAX_CELLS, ToolError};
pub use explanation::{Explanation, Neighbour};
pub use ray_cast::Plane;
pub use selection::Selection;
pub use stamp::Stamp;
pub use toolbox::{Tool, Toolbox};
