//! What the renderer draws, made from cells: cubes, a volume for rays, a flat raster or a tower.

mod content;
mod cubes;
mod framing;
mod maker;
mod outline;
mod past;
mod raster;
mod subject;
mod surroundings;
#[cfg(test)]
mod tests;
mod tones;
mod tower;
mod volume;

pub use content::{Content, Picture};
pub use cubes::{Cube, MAX_CUBES_WITHOUT_RAYS};
pub use framing::{Framing, Method, REACH};
pub use maker::PictureMaker;
pub use outline::Outline;
pub use raster::RasterWindow;
pub use tones::Tone;
pub use tower::Tower;
pub use volume::Volume;
