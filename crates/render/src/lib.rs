//! Draws the pictures that the session crate makes, using wgpu and no Bevy.
//!
//! A [`Shot`] is a camera. A [`Painter`] draws a picture through one for the window, and an [`OffscreenRenderer`]
//! does so for an export. The shaders are in `shaders/`, and stay within WebGL2's limits.

mod camera;
mod export;
mod gpu;
mod painter;
mod passes;
#[cfg(test)]
mod tests;
mod tile;

pub use camera::{Framer, Shot, WindowLens, flat_pose, pose_for_box, usual_angles};
pub use export::{
    ExportFrame, Film, GifFilm, MAX_IMAGE_SIDE, MAX_SAMPLES, OffscreenRenderer, PICTURE_SIZES,
    TiledImage, USUAL_SAMPLES, gif_rate_notice, thumbnail_of, thumbnail_of_object,
};
pub use painter::{Painter, Strip};
pub use passes::PipelineFailures;
pub use tile::Tile;
