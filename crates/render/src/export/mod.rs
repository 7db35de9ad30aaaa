//! Renders pictures, films and thumbnails off screen, and reads their pixels back.

mod batch;
mod film;
pub(crate) mod frame;
mod gif_film;
mod offscreen;
pub(crate) mod pacer;
mod thumbnail;
mod tiled_image;

pub use film::Film;
pub use frame::ExportFrame;
pub use gif_film::{GifFilm, gif_rate_notice};
pub use offscreen::{MAX_IMAGE_SIDE, OffscreenRenderer, PICTURE_SIZES, USUAL_SAMPLES};
pub use thumbnail::{thumbnail_of, thumbnail_of_object};
pub use tiled_image::{MAX_SAMPLES, TiledImage};
