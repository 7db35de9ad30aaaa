//! What the renderer draws, made from cells: cubes, a volume for rays, a flat raster or a tower.

mod content;
mod cubes;
mod framing;
mod maker;
mod raster;
#[cfg(test)]
mod tests;
mod tower;
mod volume;

pub use content::{Content, Picture};
pub use cubes::{Cube, MAX_CUBES_WITHOUT_RAYS};
pub use framing::{Framing, Method, REACH};
pub use maker::PictureMaker;
pub use raster::RasterWindow;
pub use tower::Tower;
