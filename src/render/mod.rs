//! Draws pictures with a bare wgpu device, in a window or with none.

#[cfg(not(target_arch = "wasm32"))]
mod adapter;
mod export_frame;
mod failures;
mod gif_film;
mod lens;
mod offscreen;
mod painter;
mod pipelines;
mod shot;
mod tile;
mod uniform;

#[cfg(not(target_arch = "wasm32"))]
pub use adapter::{find_adapter, renderer_without_window};
pub use export_frame::ExportFrame;
pub use failures::PipelineFailures;
pub use gif_film::{GifFilm, gif_rate_notice};
pub use lens::WindowLens;
pub use offscreen::{MAX_IMAGE_SIDE, OffscreenRenderer, PICTURE_SIZES, TiledImage};
pub use painter::Painter;
pub use shot::{Shot, framing_pose};
pub use tile::Tile;
