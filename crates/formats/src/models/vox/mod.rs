//! MagicaVoxel's `.vox` format.

mod palette;
mod reader;
mod writer;

pub use reader::read;
pub use writer::write;
