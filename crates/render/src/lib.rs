//! Draws pictures with a bare wgpu device, in a window or with none.

mod export_frame;
mod failures;
mod film;
mod framer;
mod gif_film;
mod gpu;
mod ground_shadow;
mod halo;
mod lens;
mod lighting;
mod offscreen;
mod pacer;
mod painter;
mod passes;
mod pipelines;
mod receipts;
mod shot;
#[cfg(all(test, not(target_arch = "wasm32")))]
mod tests;
mod thumbnail;
mod tile;
mod tiled_image;
mod turn;
mod uniform;
mod uploaded;
mod world_pass;

pub use export_frame::ExportFrame;
pub use failures::PipelineFailures;
pub use film::Film;
pub use framer::{Framer, flat_pose, pose_for_box, usual_angles};
pub use gif_film::{GifFilm, gif_rate_notice};
pub use lens::WindowLens;
pub use offscreen::{MAX_IMAGE_SIDE, OffscreenRenderer, PICTURE_SIZES, USUAL_SAMPLES};
pub use painter::{Painter, Strip};
pub use shot::Shot;
pub use thumbnail::{thumbnail_of, thumbnail_of_object};
pub use tile::Tile;
pub use tiled_image::{MAX_SAMPLES, TiledImage};
