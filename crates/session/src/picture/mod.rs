//! What the renderer draws, made from cells: cubes, a volume for rays, a 2D raster or a tower.

mod content;
mod cubes;
mod framing;
mod level_of_detail;
mod maker;
mod next_step;
mod outline;
pub(crate) mod raster;
pub(crate) mod software;
pub(crate) mod source;
mod tower;
mod volume;

pub use content::{Content, Coverage, Picture};
pub use cubes::{Cube, MAX_CUBES_WITHOUT_RAYS};
pub use framing::{DrawMethod, Framing, REACH, VisibleRegion};
pub use maker::PictureMaker;
pub use next_step::{CellFate, NextStep};
pub use outline::Outline;
pub use raster::RasterWindow;
pub use software::{Image, SoftwarePainter};
pub use source::Tone;
pub use tower::Tower;
#[cfg(any(test, target_arch = "wasm32"))]
pub(crate) use volume::Texels;
pub use volume::{SmoothVolume, Volume};
