//! What the renderer draws, made from cells: cubes, a volume for rays, a 2D raster or a tower.

mod coarse;
mod content;
mod cubes;
mod framing;
mod maker;
mod next_step;
#[cfg(all(feature = "gpu", not(target_arch = "wasm32")))]
mod on_card;
mod outline;
mod page;
mod pages;
mod past;
mod raster;
mod software;
mod subject;
mod surroundings;
#[cfg(test)]
mod tests;
mod tones;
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
pub use tones::Tone;
pub use tower::Tower;
pub use volume::Volume;
